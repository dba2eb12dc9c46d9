// Reads parts of the table aloud from the words that are on it, and takes the focus into and out of a drawer.
(() => {
  const byId = (id) => document.getElementById(id);
  const root = byId("table");
  if (!root) return;
  byId("board").after(byId("jaliz-keys").content);

  const comma = document.dir === "rtl" ? "، " : ", ";
  function wordsOf(element) {
    if (element.ariaLabel) return element.ariaLabel;
    if (!element.matches(".plot, header, header > p")) return element.textContent.trim();
    return [...element.children].map(wordsOf).filter(Boolean).join(comma);
  }

  root.addEventListener("click", ({ target }) => {
    const { hears, otherwise, presses } = target.closest("[data-hears], [data-presses]")?.dataset ?? {};
    if (presses) byId(presses)?.click();
    if (!hears) return;
    const heard = [...root.querySelectorAll(hears)].map(wordsOf);
    const ended = heard.map((words) => (/[.؟?]$/.test(words) ? words : `${words}.`));
    // After the shared page has hidden its last toast for this click.
    setTimeout(() => table.say([ended.join(" ") || otherwise], { shown: true }));
  });

  const openDrawer = () => byId("drawer")?.dataset.name;
  const ordersSummary = () => root.querySelector("#drawer[data-name=orders] .summary")?.textContent;
  let drawer = openDrawer();
  let orders = ordersSummary();
  let closing = false;
  root.addEventListener("submit", ({ submitter }) => (closing = submitter?.id === "drawer-close"));
  root.addEventListener("table:updated", () => {
    const was = drawer;
    drawer = openDrawer();
    if (drawer && drawer !== was) {
      byId("drawer-title").focus({ preventScroll: true });
      byId("drawer").scrollIntoView({ block: "nearest" });
    } else if (was && !drawer && closing) {
      (byId(`open-${was}`) ?? byId(was))?.focus();
    } else if (orders && ordersSummary() && orders !== ordersSummary()) {
      table.say([ordersSummary()]);
    }
    orders = ordersSummary();
  });
})();
