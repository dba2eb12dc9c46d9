// Reads parts of the board aloud, moves the focus into and out of a drawer, and marks a stage that has more to scroll to.
import { say } from "../../tables/speech.js";

(() => {
  const byId = (id) => document.getElementById(id);
  const root = byId("table");
  if (!root) return;
  byId("board").after(byId("jaliz-keys").content);

  const comma = document.dir === "rtl" ? "، " : ", ";
  function wordsOf(element) {
    if (element.ariaLabel) return element.ariaLabel;
    if (!element.matches("header, .belongings")) return element.textContent.trim().replace(/\s+/g, " ");
    return [...element.children].map(wordsOf).filter(Boolean).join(comma);
  }

  root.addEventListener("click", ({ target }) => {
    const { hears, otherwise, presses } = target.closest("[data-hears], [data-presses]")?.dataset ?? {};
    if (presses) byId(presses)?.click();
    if (!hears) return;
    const heard = [...root.querySelectorAll(hears)].map(wordsOf);
    // After the shared page has hidden its last toast for this click.
    setTimeout(() => say(heard.length ? heard : [otherwise], { shown: true }));
  });

  root.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && target.closest("#jaliz")) byId("drawer-close")?.click();
  });

  function markScrolling() {
    for (const part of root.querySelectorAll(".scrolls")) {
      part.classList.toggle("has-more", part.scrollHeight - part.scrollTop > part.clientHeight + 6);
      // With no button inside, the keyboard needs the part itself in order to scroll it.
      if (part.scrollHeight > part.clientHeight && !part.querySelector("button")) part.tabIndex = 0;
    }
  }
  root.addEventListener("scroll", markScrolling, true);
  addEventListener("resize", markScrolling);
  document.fonts.ready.then(markScrolling);
  markScrolling();

  const now = () => ({
    title: byId("decision")?.textContent,
    drawer: byId("drawer")?.dataset.name,
    orders: root.querySelector("#drawer .outcome")?.textContent,
    noRoom: byId("no-room")?.textContent,
  });
  let shown = now();
  let pressed;
  root.addEventListener("submit", ({ submitter }) => (pressed = submitter?.id));
  root.addEventListener("table:updated", () => {
    const was = shown;
    shown = now();
    if (shown.title !== was.title) byId("stage-body")?.scrollTo(0, 0);
    if (shown.drawer && shown.drawer !== was.drawer) {
      byId("drawer-body").scrollTo(0, 0);
      byId("drawer-title").focus({ preventScroll: true });
    } else if (pressed === "drawer-close" || pressed === `open-${was.drawer}`) {
      (byId(`open-${was.drawer}`) ?? byId(was.drawer))?.focus();
    } else if (shown.orders && shown.orders !== was.orders) {
      say([shown.noRoom, shown.orders]);
      if (shown.noRoom && shown.noRoom !== was.noRoom) byId("no-room").scrollIntoView({ block: "nearest" });
    } else if (pressed && shown.title !== was.title) {
      byId("decision")?.focus({ preventScroll: true });
    }
    pressed = undefined;
    markScrolling();
  });
})();
