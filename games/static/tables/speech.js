// Announcements: each sentence once, in order, through a live region that no swap touches.
const announcer = document.getElementById("announcer");
const toast = document.getElementById("toast");
const KEPT = 20;
const PAUSE = 300;
const waiting = [];
let last = [];
let speaking, fading;

// A browser reports nodes that are added close together in any order. So there is one at a time, then a pause.
function speak() {
  speaking = waiting.length && setTimeout(speak, PAUSE);
  if (!speaking || document.querySelector("dialog[open]")) return;
  announcer.append(Object.assign(document.createElement("p"), { textContent: waiting.splice(0).join("\n") }));
  if (announcer.childElementCount > KEPT) announcer.firstElementChild.remove();
}

// `shown` also puts the words on the screen, for an answer that is nowhere else on it.
// `delay` is for a page that has just opened, whose live region a screen reader has yet to find.
export function say(sentences, { shown = false, delay = 0 } = {}) {
  // Without a full stop, a voice runs one into the next.
  sentences = sentences.filter(Boolean).map((words) => (/[.!?؟…]\p{Cf}*$/u.test(words) ? words : `${words}.`));
  if (!sentences.length) return;
  last = sentences;
  waiting.push(...sentences);
  speaking ||= setTimeout(speak, delay);
  if (!shown) return;
  toast.textContent = sentences.join(" ");
  toast.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.hidden = true), 3000 + 50 * toast.textContent.length);
}

document.addEventListener("click", ({ target }) => {
  toast.hidden = true;
  // A dialog silences the region, and all that it holds would be taken for news when the dialog closes.
  if (target.closest("[data-opens]")) announcer.replaceChildren();
  const control = target.closest("[data-say], [data-repeats]");
  if (!control) return;
  const opening = [document.getElementById("sync").dataset.ask];
  say("say" in control.dataset ? [control.dataset.say] : last.length ? last : opening, { shown: true });
});
