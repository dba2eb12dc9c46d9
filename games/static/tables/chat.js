// The chat's list: counts what is unread, and follows new messages.
import { recall, remember } from "../site/storage.js";
import { all, byId, root } from "./dom.js";
import { isInSight } from "./drawers.js";

const readKey = `read:${root.dataset.code}`;
const numberOf = (line) => Number(line.id.replace("message-", ""));
let lastRead = Number(recall(readKey));
let lastShown;

export const unreadLines = () => all("#chat li[id]").filter((line) => numberOf(line) > lastRead);

function countUnread() {
  const badge = byId("unread");
  const isSeen = !document.hidden && isInSight("chat-panel");
  // Whoever wrote a message has read those before it, on whatever device.
  lastRead = Math.max(lastRead, ...unreadLines().filter((line) => isSeen || "own" in line.dataset).map(numberOf));
  if (lastRead) remember(readKey, lastRead);
  const count = unreadLines().length;
  badge.hidden = !count;
  badge.lastElementChild.textContent = [...String(count)].map((digit) => badge.dataset.digits[digit]).join("");
}

function showLastMessage() {
  const list = byId("chat-lines");
  list?.scrollTo(0, list.scrollHeight);
  lastShown = list?.lastElementChild;
  countUnread();
}

// A new message does not pull somebody away from the older ones that they are reading.
function follow() {
  const list = byId("chat-lines");
  if (list && list.lastElementChild !== lastShown) {
    const wasAtEnd = !lastShown || lastShown.offsetTop < list.scrollTop + list.clientHeight;
    if (wasAtEnd || "own" in list.lastElementChild.dataset) showLastMessage();
    lastShown = list.lastElementChild;
  }
  countUnread();
}

if (byId("chat-panel")) {
  root.addEventListener("table:updated", follow);
  byId("chat-panel").addEventListener("drawer:opened", showLastMessage);
  document.addEventListener("visibilitychange", countUnread);
  showLastMessage();
}
