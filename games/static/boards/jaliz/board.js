// Reads parts of the board aloud, moves the focus into and out of a drawer, counts down a bot's pause, and shows when
// the dock covers part of the stage.
import { all, byId, root, textOf } from "../../tables/dom.js";
import { say } from "../../tables/speech.js";

// The dock may cover this much of the stage before an arrow says so.
const COVERED_PIXELS = 30;
const comma = document.dir === "rtl" ? "، " : ", ";

function wordsOf(element) {
  if (element.hasAttribute("aria-label")) return element.getAttribute("aria-label");
  if (!element.matches("header, .belongings")) return textOf(element);
  return [...element.children].map(wordsOf).filter(Boolean).join(comma);
}

function onClick({ target }) {
  const { hears, otherwise, presses } = target.closest("[data-hears], [data-presses]")?.dataset ?? {};
  const isOpen = presses === `show-${byId("stage")?.dataset.drawerName}`;
  if (presses) byId(isOpen ? "drawer-close" : presses)?.click();
  if (!hears) return;
  const heard = all(hears).map(wordsOf);
  // After the shared page has hidden its last toast for this click.
  setTimeout(() => say(heard.length ? heard : [otherwise], { shown: true }));
}

const onScreen = () => ({
  title: textOf(byId("decision")),
  drawer: byId("stage")?.dataset.drawerName,
  orders: [textOf(byId("no-room")), textOf(byId("outcome"))].filter(Boolean).join(" "),
});
let shown = onScreen();
let pressed;

function onUpdate() {
  const was = shown;
  shown = onScreen();
  const opener = was.drawer && !shown.drawer && (byId(`open-${was.drawer}`) ?? byId(was.drawer));
  if (pressed && opener) {
    opener.focus({ preventScroll: true });
  } else if (pressed && shown.title !== was.title) {
    byId("decision")?.focus({ preventScroll: true });
    if (byId("stage")?.getBoundingClientRect().top < 0) scrollTo(0, 0);
  } else if (shown.orders && shown.orders !== was.orders) {
    say([shown.orders]);
  }
  if (pressed?.startsWith("hand-")) uncoverOwnOffer();
  pressed = undefined;
}

// The hand is in the dock, so it stays under the finger while the page scrolls.
function uncoverOwnOffer() {
  const row = root.querySelector(".offer.chosen")?.getBoundingClientRect();
  if (row) scrollBy(0, Math.max(0, row.bottom + COVERED_PIXELS / 2 - byId("dock").getBoundingClientRect().top));
}

// Counts down a selling bot's pause from the seconds that the server last gave.
let drawnAt = performance.now();

function countDown() {
  const pause = byId("bot-pause");
  if (!pause) return;
  const left = Math.max(0, Math.round(pause.dataset.seconds - (performance.now() - drawnAt) / 1000));
  pause.querySelector("b").textContent = [...String(left)].map((digit) => pause.dataset.digits[digit]).join("");
}

function markCovered() {
  const [stage, dock] = ["stage", "dock"].map((id) => byId(id)?.getBoundingClientRect());
  const isCovered = stage && dock && dock.top > stage.top && stage.bottom - dock.top > COVERED_PIXELS;
  root.classList.toggle("stage-covered", Boolean(isCovered));
}

if (root) {
  markCovered();
  for (const name of ["scroll", "resize", "toggle", "table:updated"]) addEventListener(name, markCovered, true);
  setInterval(countDown, 1000);
  root.addEventListener("table:updated", () => (drawnAt = performance.now()));
  byId("board").after(byId("jaliz-keys").content);
  root.addEventListener("click", onClick);
  root.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && target.closest("#jaliz")) byId("drawer-close")?.click();
  });
  // Safari before 15.4 does not name a form's submitter, so the click is noted instead.
  root.addEventListener("click", ({ target }) => (pressed = target.closest("button[form]")?.id ?? pressed));
  root.addEventListener("table:updated", onUpdate);
}
