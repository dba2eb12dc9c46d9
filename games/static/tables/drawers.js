// Drawers: panels that are already in the page, so they open at once and offline. A wide screen docks the chat and log.
import { byId, DOUBLE_PRESS, root } from "./dom.js";

const FINGER_WIDTH = 24;
const isWide = matchMedia("(min-width: 64rem)");
const isDocked = (drawer) => isWide.matches && Boolean(drawer.closest(".table-side"));
// Ids, since an update may replace the elements.
let opened, openerId;
let opener;
let lastTapWhileOpen;

export const isInSight = (id) => opened === id || isDocked(byId(id));

function mark() {
  if (!byId(opened)) opened = undefined;
  for (const drawer of root.querySelectorAll(".side-panel")) drawer.classList.toggle("open", drawer.id === opened);
  for (const control of root.querySelectorAll("[data-drawer]")) {
    control.setAttribute("role", "button");
    control.setAttribute("aria-expanded", control.dataset.drawer === opened);
  }
}

export function close() {
  if (!opened) return;
  opened = undefined;
  mark();
}

function open(drawer, control) {
  root.querySelector(".menu").open = false;
  opened = isDocked(drawer) ? undefined : drawer.id;
  [opener, openerId] = [control, control.id];
  mark();
  drawer.querySelector("h2").focus({ preventScroll: true });
  drawer.dispatchEvent(new CustomEvent("drawer:opened"));
}

export function closeAndReturn() {
  if (!opened) return;
  close();
  (opener.closest(".menu")?.querySelector("summary") ?? byId(openerId) ?? opener).focus({ preventScroll: true });
}

// The first half of a double tap may close a drawer, and leave a card under the finger.
function isSecondTap(event) {
  const first = lastTapWhileOpen;
  if (!first || opened || event.timeStamp - first.timeStamp > DOUBLE_PRESS) return false;
  const isNear = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < FINGER_WIDTH;
  return isNear && Boolean(event.detail) && !event.target.closest("[data-drawer]");
}

// A tap beside an open drawer closes it, and does not also press what lay under the shade.
function onClick(event) {
  if (isSecondTap(event)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  if (opened && event.detail) lastTapWhileOpen = event;
  const { target } = event;
  const control = target.closest("[data-drawer]");
  const drawer = control && byId(control.dataset.drawer);
  const isBeside = opened && event.detail && !target.closest(".side-panel.open, .table-bar");
  if (drawer && drawer.id !== opened && !isBeside) open(drawer, control);
  else if (opened && (drawer || isBeside || target.closest("[data-closes]"))) closeAndReturn();
  else return target.closest(".side-panel") || close();
  event.preventDefault();
  if (isBeside) event.stopPropagation();
}

document.addEventListener("click", onClick, true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeAndReturn());
// A drawer must not hide what has the keyboard's focus.
root.addEventListener(
  "keyup",
  ({ target }) => target.closest(".table-play") && !target.closest(".side-panel") && close(),
);
root.addEventListener("table:morphed", mark);
root.addEventListener("table:updated", ({ detail }) => {
  // A move that was made from a drawer of the board is seen on the board.
  if ((detail.hasMoved || detail.isRefused) && byId(opened)?.closest("#board")) closeAndReturn();
});
isWide.addEventListener("change", close);

root.classList.add("scripted");
mark();
