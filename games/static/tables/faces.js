// What shows at a player's face on the board: a dot while they have the table open, and for a moment what they say.
import { recall, remember } from "../site/storage.js";
import { unreadLines } from "./chat.js";
import { all, byId, isShown, root, sync, textOf } from "./dom.js";
import { closeAndReturn } from "./drawers.js";

const layer = byId("bubbles");
const GAP = 6;
let present = sync().present;

function markPresent() {
  // The chat lists the reader's table-mates, and only they get a dot.
  const seats = present.split(" ").filter((seat) => root.querySelector(`[data-here="${seat}"]`));
  for (const mark of all("[data-seated], [data-here]")) {
    mark.classList.toggle("present", seats.includes(mark.dataset.seated ?? mark.dataset.here));
  }
}

const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

// Under the face, above it or beside it: the first place on the screen that covers no control or card.
// With `mayCoverHome`, those of the writer's own place do not count.
function freePlace(face, home, { offsetWidth: width, offsetHeight: height }, mayCoverHome) {
  const [at, around] = [face, home].map((each) => each.getBoundingClientRect());
  const taken = [...all("button, a[href], summary, input, [role=gridcell], .table-bar"), ...layer.children]
    .filter((each) => !each.contains(face) && !(mayCoverHome && home.contains(each)) && !each.matches(".unplaced"))
    // What a closed <details> holds still has a box.
    .filter((each) => !each.closest("details:not([open]) > :not(summary)"))
    .map((each) => each.getBoundingClientRect());
  const level = at.top + (at.height - height) / 2;
  const ends = [around.left, around.right - width];
  const along = [...(document.dir === "rtl" ? ends.reverse() : ends), at.left + (at.width - width) / 2]
    .map((left) => Math.max(2, Math.min(left, innerWidth - width - 2)));
  return [
    ...along.map((left) => [left, at.bottom + GAP]),
    ...along.map((left) => [left, at.top - GAP - height]),
    ...ends.map((left) => [left, level]).filter(([left]) => left > at.right || left + width < at.left),
    ...along.map((left) => [left, around.bottom - height]),
  ]
    .map(([left, top]) => ({ left, top, right: left + width, bottom: top + height }))
    .filter((box) => box.left >= 0 && box.right <= innerWidth && box.top >= 0 && box.bottom <= innerHeight)
    .find((box) => !taken.some((other) => overlaps(box, other)));
}

// An opponent's words may lie over their own farm or cards, and are squeezed to that width if they must be.
function placeAt(face, bubble) {
  const home = face.closest("[data-part~=opponent]") ?? face;
  let place = freePlace(face, home, bubble, false) ?? freePlace(face, home, bubble, true);
  if (!place && home !== face) {
    bubble.classList.add("squeezed");
    bubble.style.maxInlineSize = `${home.offsetWidth}px`;
    place = freePlace(face, home, bubble, true);
  }
  if (place) Object.assign(bubble.style, { left: `${place.left}px`, top: `${place.top + scrollY}px` });
  return Boolean(place);
}

function placeOverTitle(bubble) {
  layer.querySelector(".in-bar")?.remove();
  bubble.className = "in-bar";
  bubble.style.maxInlineSize = `${root.querySelector(".table-title").offsetWidth - GAP}px`;
}

function speak(seat, words, writersFace) {
  if (!words || document.hidden || root.querySelector("#chat-panel.open")) return;
  const face = all(`[data-seated="${seat}"]`).find(isShown);
  layer.querySelector(`[data-seat="${seat}"]`)?.remove();
  const bubble = document.createElement("p");
  const text = Object.assign(document.createElement("bdi"), { textContent: words });
  const picture = (writersFace ?? face)?.cloneNode(true) ?? "";
  picture.removeAttribute?.("data-seated");
  bubble.append(picture, text);
  bubble.dataset.seat = seat;
  bubble.className = "unplaced";
  layer.append(bubble);
  if (face && placeAt(face, bubble)) bubble.classList.remove("unplaced");
  else placeOverTitle(bubble);
  setTimeout(() => bubble.remove(), Math.min(8000, 3500 + 60 * words.length));
}

// Each line shows once on a device, though it stays unread until the chat is opened.
function speakLine(line) {
  const [key, number] = [`spoken:${root.dataset.code}`, Number(line.id.replace("message-", ""))];
  if (document.hidden || number <= Number(recall(key))) return;
  remember(key, number);
  speak(line.dataset.seat, textOf(line.querySelector("p > bdi")), line.querySelector(".face"));
}

root.addEventListener("table:polled", ({ detail }) => {
  present = detail?.present ?? present;
  markPresent();
});

root.addEventListener("table:updated", ({ detail }) => {
  present = sync().present;
  markPresent();
  detail.written.forEach(speakLine);
  speak(sync().bot, sync().botSays);
  if (detail.hasMoved) { for (const phrase of all("input[name=phrase]")) phrase.checked = false; }
});

// One tap says a phrase or nudges, and shows the table again.
root.addEventListener("submit", ({ target }) => target.matches("#phrase-form, .awaited") && closeAndReturn());

// A second tap takes a phrase off an offer.
root.addEventListener("pointerdown", ({ target }) => {
  if (!target.matches("input[name=phrase]:checked")) return;
  target.addEventListener("click", () => (target.checked = false), { once: true });
});

const speakUnread = () => unreadLines().slice(-2).forEach(speakLine);
addEventListener("load", speakUnread);
document.addEventListener("visibilitychange", speakUnread);
markPresent();
