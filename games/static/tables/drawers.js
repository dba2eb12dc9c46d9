// The chat and the log: drawers on a narrow screen, and beside the board on a wide one. Counts the unread messages.
import { recall, remember } from "../site/storage.js";
import { byId, root } from "./dom.js";

const isWide = matchMedia("(min-width: 64rem)");
const openDrawer = () => root.querySelector(".side-panel.open");
let opener;

function close() {
  openDrawer()?.classList.remove("open");
  opener?.setAttribute("aria-expanded", false);
}

function open(drawer, control) {
  close();
  document.querySelector(".menu").open = false;
  if (!isWide.matches) {
    opener = control;
    control.setAttribute("aria-expanded", true);
    drawer.classList.add("open");
  }
  drawer.querySelector("h2").focus();
  if (drawer.id === "chat-panel") showLastMessage();
  countUnread();
}

function closeAndReturn() {
  close();
  (opener.closest(".menu")?.querySelector("summary") ?? opener).focus();
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-drawer]");
  const drawer = control && byId(control.dataset.drawer);
  if (control) event.preventDefault();
  if (drawer && drawer !== openDrawer()) open(drawer, control);
  else if (openDrawer() && (drawer || event.target.closest("[data-closes]"))) closeAndReturn();
  else if (!event.target.closest(".side-panel")) close();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && openDrawer() && closeAndReturn());
// A drawer must not hide what has the focus.
root.addEventListener("focusin", ({ target }) => target.closest(".table-play") && close());
isWide.addEventListener("change", () => {
  close();
  countUnread();
});

const readKey = `read:${root.dataset.code}`;
const numberOf = (line) => Number(line.id.replace("message-", ""));
let lastRead = Number(recall(readKey));
let lastShown;

function countUnread() {
  const badge = byId("unread");
  if (!badge) return;
  const lines = [...root.querySelectorAll("#chat li[id]")];
  const isInSight = !document.hidden && (isWide.matches || openDrawer()?.id === "chat-panel");
  // Whoever wrote a message has read those before it, on whatever device.
  const read = lines.filter((line) => isInSight || "own" in line.dataset);
  lastRead = Math.max(lastRead, ...read.map(numberOf));
  if (lastRead) remember(readKey, lastRead);
  const count = lines.filter((line) => numberOf(line) > lastRead).length;
  badge.hidden = !count;
  badge.lastElementChild.textContent = [...String(count)].map((digit) => badge.dataset.digits[digit]).join("");
}

function showLastMessage() {
  const list = byId("chat-lines");
  list?.scrollTo(0, list.scrollHeight);
  lastShown = list?.lastElementChild;
}

// A new message does not pull somebody away from the older ones that they are reading.
root.addEventListener("table:updated", () => {
  const list = byId("chat-lines");
  if (list && list.lastElementChild !== lastShown) {
    const wasAtEnd = !lastShown || lastShown.offsetTop < list.scrollTop + list.clientHeight;
    if (wasAtEnd || "own" in list.lastElementChild.dataset) showLastMessage();
    lastShown = list.lastElementChild;
  }
  countUnread();
});
document.addEventListener("visibilitychange", countUnread);

root.classList.add("has-drawers");
for (const control of document.querySelectorAll("[data-drawer]")) control.setAttribute("role", "button");
showLastMessage();
countUnread();
