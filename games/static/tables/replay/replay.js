// The scripts of a replay's page.
import { byId, root } from "../dom.js";
import { say } from "../speech.js";
import "../updates.js";
import "../taps.js";
import "../playback.js";
import "../keys.js";

// The address bar always holds the link to the move that is shown.
document.getElementById("table").addEventListener("table:updated", () => {
  const address = document.getElementById("move-link").getAttribute("href");
  history.replaceState(null, "", address);
  document.getElementById("keys-next").value = address;
});

// A browser has a clipboard to offer only over HTTPS.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("#move-link");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  let outcome = link.dataset.copied;
  try {
    await navigator.clipboard.writeText(link.href);
  } catch {
    outcome = link.dataset.notCopied;
  }
  say([outcome, document.getElementById("link-readers").textContent.trim()], { shown: true });
});

// With "play" in its address, the replay steps on by itself until the last move, a tap or a key.
let isPlaying = new URLSearchParams(location.search).has("play");
let timer;

function stepSoon() {
  clearTimeout(timer);
  if (!isPlaying) return;
  if (byId("to-later").matches("[aria-disabled=true]")) {
    isPlaying = false;
    byId("back-to-table").classList.add("lit");
    return byId("back-to-table").focus();
  }
  const reading = 25 * root.querySelector(".replay-words").innerText.length;
  timer = setTimeout(() => isPlaying && byId("to-later").click(), Math.min(3500, 700 + reading));
}

for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, () => (isPlaying = false));
root.addEventListener("table:updated", stepSoon);
stepSoon();
