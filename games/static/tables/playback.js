// Animates the moves that an answer brings (templates/tables/steps.html), as the way to the board that it shows.
// Nothing is queued: a newer answer drops what has yet to start. A screen reader hears the same from the log.
import { byId, root } from "./dom.js";
import { sound } from "./sounds.js";

const layer = byId("motions");
const isStill = matchMedia("(prefers-reduced-motion: reduce)");
const TIMES = { flight: 650, between: 380, all: 1300, centred: 2200 };
let timers = [];

// "field-2-1" falls back to "field-2", and that to "field".
function find(name) {
  for (; name; name = name.replace(/-?[^-]*$/, "")) {
    const places = [...byId("board").querySelectorAll(`[data-place~="${CSS.escape(name)}"]`)];
    const found = places.find((place) => place.offsetWidth > 1 && getComputedStyle(place).visibility === "visible");
    if (found) return found;
  }
}

// The transform that centres a picture on a place, at about the place's size.
function over(picture, place, { largest = 1.5, rise = 0, times = 1 } = {}) {
  const [box, origin] = [place, layer].map((element) => element.getBoundingClientRect());
  const { offsetWidth: width, offsetHeight: height } = picture;
  const scale = Math.max(0.4, Math.min(largest, box.width / width, box.height / height)) * times;
  const x = box.left - origin.left + (box.width - width) / 2;
  const y = box.top - origin.top + (box.height - height) / 2 - rise;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

function lay(element, place) {
  const [box, origin] = [place, layer].map((element) => element.getBoundingClientRect());
  Object.assign(element.style, {
    transform: `translate(${box.left - origin.left}px, ${box.top - origin.top}px)`,
    width: `${box.width}px`,
    height: `${box.height}px`,
  });
  element.style.setProperty("--place-width", `${box.width}px`);
  element.style.setProperty("--place-height", `${box.height}px`);
}

// Hides a card's destination until it has landed. An earlier move's cover lies on top of a later one's.
function cover(motion) {
  const [picture, place] = [motion.querySelector(".cover"), find(motion.dataset.end)];
  if (!picture || !place || isStill.matches) return;
  layer.prepend(picture);
  lay(picture, place);
  return picture;
}

function showFor(element, duration) {
  layer.append(element);
  setTimeout(() => element.remove(), duration);
}

function outline(place) {
  const ring = Object.assign(document.createElement("div"), { className: "ring" });
  lay(ring, place);
  showFor(ring, TIMES.flight);
}

function frames(picture, start, end) {
  if (start && end) {
    const landed = over(picture, end);
    return [{ transform: over(picture, start), easing: "ease-in-out" }, { transform: landed, offset: 0.65 }, {
      transform: landed,
    }];
  }
  if (start) {
    const gone = over(picture, start, { rise: 40, times: 1.4 });
    return [{ transform: over(picture, start) }, { opacity: 1, offset: 0.6 }, { transform: gone, opacity: 0 }];
  }
  return [
    { transform: over(picture, end, { times: 0.3 }), opacity: 0, easing: "ease-out" },
    { transform: over(picture, end, { times: 1.3 }), opacity: 1, offset: 0.35 },
    { transform: over(picture, end), offset: 0.7 },
    { transform: over(picture, end) },
  ];
}

const isCentred = (motion) => !motion.dataset.start && !motion.dataset.end;

// Cards that go the same way in one step travel side by side.
function gather(motions) {
  const firsts = new Map();
  for (const motion of motions) {
    const way = `${motion.dataset.start} ${motion.dataset.end}`;
    const [first, picture] = [firsts.get(way), motion].map((each) => each?.querySelector(".picture"));
    if (first && picture) first.append(...picture.childNodes);
    else firsts.set(way, motion);
  }
  return [...firsts.values()];
}

function move(motion) {
  const [start, end] = [motion.dataset.start, motion.dataset.end].map(find);
  const picture = motion.querySelector(".picture");
  if (end ?? start) outline(end ?? start);
  if (!picture) return;
  if (isCentred(motion)) {
    picture.classList.add("centred");
    showFor(picture, TIMES.centred);
  } else if (!isStill.matches && (motion.dataset.end ? end : start)) {
    showFor(picture, TIMES.flight);
    picture.animate(frames(picture, start, end), { duration: TIMES.flight, fill: "both" });
  }
}

function dropPending() {
  timers.forEach(clearTimeout);
  timers = [];
  for (const shown of layer.querySelectorAll(".cover, .ring")) shown.remove();
}

function play(steps) {
  const between = Math.min(TIMES.between, TIMES.all / steps.length);
  steps.forEach((step, index) => {
    const motions = [...step.querySelectorAll(".motion")];
    const covers = motions.map(cover);
    const start = () => {
      gather(motions).forEach(move);
      sound("card");
    };
    const uncover = () => covers.forEach((each) => each?.remove());
    timers.push(setTimeout(start, index * between), setTimeout(uncover, index * between + TIMES.flight * 0.7));
  });
}

root.addEventListener("table:updated", ({ detail }) => {
  const steps = [...byId("steps").children];
  byId("steps").replaceChildren();
  if (steps.length || detail.isRewound) dropPending();
  if (!document.hidden && !detail.isRewound) play(steps);
});
document.addEventListener("pointerdown", () => layer.querySelector(".centred")?.remove(), true);
