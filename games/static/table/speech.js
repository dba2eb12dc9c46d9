// Announcements: each sentence once, in order, through a live region that no swap touches.
(() => {
  const announcer = document.getElementById("announcer");
  const toast = document.getElementById("toast");
  const KEPT = 60;
  let last = [];
  let fading;

  // `shown` also puts the words on the screen, for an answer that is nowhere else on it.
  function say(sentences, { shown = false } = {}) {
    sentences = sentences.filter(Boolean);
    if (!sentences.length) return;
    last = sentences;
    for (const sentence of sentences) {
      announcer.append(Object.assign(document.createElement("p"), { textContent: sentence }));
    }
    while (announcer.childElementCount > KEPT) announcer.firstElementChild.remove();
    if (!shown) return;
    toast.textContent = sentences.join(" ");
    toast.hidden = false;
    clearTimeout(fading);
    fading = setTimeout(() => (toast.hidden = true), 3000 + 50 * toast.textContent.length);
  }

  document.addEventListener("click", ({ target }) => {
    toast.hidden = true;
    const control = target.closest("[data-say], [data-repeats]");
    if (!control) return;
    const opening = [document.getElementById("sync").dataset.ask];
    say("say" in control.dataset ? [control.dataset.say] : last.length ? last : opening, { shown: true });
  });

  window.table = { say };
})();
