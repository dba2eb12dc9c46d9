// Reads parts of the table aloud from the words that are on it, and takes the focus into and out of a drawer.
(() => {
  const byId = (id) => document.getElementById(id);
  const root = byId("table");
  if (!root) return;
  byId("board").after(byId("jaliz-keys").content);

  const comma = document.dir === "rtl" ? "، " : ", ";
  function wordsOf(element) {
    if (element.ariaLabel) return element.ariaLabel;
    if (!element.matches(".plot, u, header, header > p")) return element.textContent.trim();
    return [...element.children].map(wordsOf).filter(Boolean).join(comma);
  }

  root.addEventListener("click", ({ target }) => {
    const { hears, otherwise, presses } = target.closest("[data-hears], [data-presses]")?.dataset ?? {};
    if (presses) byId(presses)?.click();
    if (!hears) return;
    const heard = [...root.querySelectorAll(hears)].map(wordsOf);
    // After the shared page has hidden its last toast for this click.
    setTimeout(() => table.say(heard.length ? heard : [otherwise], { shown: true }));
  });

  // On a short screen the site's header makes way, so that the decision, the hand and its button are seen together.
  function showDecision() {
    const last = byId("tray") ?? byId("hand");
    if (!root.querySelector("#stage.urgent") || table.isTyping(document.activeElement)) return;
    if (innerHeight < 760 && last.getBoundingClientRect().bottom > innerHeight - 80) byId("stage").scrollIntoView();
  }

  const now = () => ({
    prompt: byId("sync").dataset.prompt,
    title: byId("decision")?.textContent,
    drawer: byId("drawer")?.dataset.name,
    orders: root.querySelector("#drawer .outcome")?.textContent,
  });
  let shown = now();
  let pressed;
  root.addEventListener("submit", ({ submitter }) => (pressed = submitter?.id));
  root.addEventListener("table:updated", () => {
    const was = shown;
    shown = now();
    if (shown.drawer && shown.drawer !== was.drawer) {
      byId("drawer-title").focus({ preventScroll: true });
      byId("drawer").scrollIntoView({ block: "nearest" });
    } else if (pressed === "drawer-close" || pressed === `open-${was.drawer}`) {
      (byId(`open-${was.drawer}`) ?? byId(was.drawer))?.focus();
    } else if (shown.orders && shown.orders !== was.orders) {
      table.say([shown.orders]);
    } else if (shown.prompt !== was.prompt && !byId("refusal")) {
      showDecision();
    } else if (pressed && shown.title !== was.title && byId("stage")?.getBoundingClientRect().top < 0) {
      byId("stage").scrollIntoView();
    } else if (pressed === "edit-plan" || pressed?.startsWith("hand-")) {
      byId("tray")?.scrollIntoView({ block: "nearest" });
    }
    pressed = undefined;
  });
  if (!scrollY && !byId("catch-up") && !byId("refusal") && !shown.drawer) showDecision();
})();
