// Plays other players' moves back over the board, which already shows their outcome and can be used throughout.
// The steps come from templates/tables/steps.html. A screen reader hears the same from the log.
import { byId, isTyping, root } from "./dom.js";
import { sound } from "./sounds.js";

const [layer, caption] = ["motions", "caption"].map(byId);
const isStill = matchMedia("(prefers-reduced-motion: reduce)");
const TIMES = { all: 9000, shortest: 550, longest: 1200, mine: 2200 };
const covers = new Map();
let steps = [];
let timer;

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
}

function cover(motion) {
  const [picture, place] = [motion.querySelector(".cover"), find(motion.dataset.end)];
  if (!picture || !place || isStill.matches) return;
  // An earlier move's cover lies on top of a later one's.
  layer.prepend(picture);
  lay(picture, place);
  covers.set(motion, picture);
}

// The board may change under the covers, as when a round's ending takes its place.
function relayCovers() {
  for (const [motion, picture] of covers) {
    const place = find(motion.dataset.end);
    if (place) lay(picture, place);
    else picture.remove();
  }
}

function outline(place) {
  const ring = Object.assign(document.createElement("div"), { className: "ring" });
  lay(ring, place);
  layer.append(ring);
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

function move(motion, duration) {
  const [start, end] = [motion.dataset.start, motion.dataset.end].map(find);
  const picture = motion.querySelector(".picture");
  if (end ?? start) outline(end ?? start);
  if (!picture) return;
  if (isCentred(motion)) {
    picture.classList.add("centred");
    layer.append(picture);
  } else if (!isStill.matches && (motion.dataset.end ? end : start)) {
    layer.append(picture);
    picture.animate(frames(picture, start, end), { duration, fill: "both" });
  }
}

function playNext(played) {
  for (const motion of played?.querySelectorAll(".motion") ?? []) covers.get(motion)?.remove();
  for (const shown of layer.querySelectorAll(".picture, .ring")) shown.remove();
  const step = steps.shift();
  if (!step) return stop();
  const motions = gather(step.querySelectorAll(".motion"));
  const usual = Math.max(TIMES.shortest, Math.min(TIMES.longest, TIMES.all / (steps.length + 1)));
  const isMine = "mine" in step.dataset;
  for (const motion of motions) move(motion, isMine ? TIMES.longest : usual);
  if (caption) {
    const [avatar, words] = caption.children;
    avatar.className = step.dataset.seat ? `avatar seat-${step.dataset.seat}` : "";
    words.textContent = step.dataset.caption;
    caption.classList.toggle("mine", isMine);
    caption.hidden = false;
  }
  sound("card");
  timer = setTimeout(() => playNext(step), isMine || motions.some(isCentred) ? TIMES.mine : usual);
}

function stop() {
  clearTimeout(timer);
  timer = undefined;
  steps = [];
  covers.clear();
  layer.replaceChildren();
  if (caption) caption.hidden = true;
}

function start() {
  if (document.hidden) return;
  // A replay has no caption, and shows only the move that it is at.
  if (!caption) stop();
  const arrived = [...byId("steps").children];
  byId("steps").replaceChildren();
  for (const step of arrived) step.querySelectorAll(".motion").forEach(cover);
  steps.push(...arrived);
  if (!timer) playNext();
}

// The tap that skips also does what it would have done, unless it is on the caption.
document.addEventListener("pointerdown", ({ target }) => caption?.contains(target) || stop(), true);
document.addEventListener("keydown", ({ target }) => isTyping(target) || stop(), true);
caption?.addEventListener("click", stop);
root.addEventListener("table:updated", ({ detail }) => {
  if (detail.isRewound) stop();
  relayCovers();
  start();
});
document.addEventListener("visibilitychange", start);
addEventListener("load", start);
