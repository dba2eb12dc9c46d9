// Shows each tap at once, keeps those made while an answer is on its way, and drops the second half of a double press.
import { root } from "./dom.js";

const DOUBLE_PRESS = 600;
const prompt = () => document.getElementById("sync").dataset.prompt;
const isMove = (detail) => /\/(move|undo)\/$/.test(detail.requestConfig.path);
const sendsRequest = (control) =>
  control.matches("[hx-get], [hx-post]") || (control.type === "submit" && control.form?.matches("[hx-get], [hx-post]"));

let inFlight = 0;
let queue = [];
let restorers = [];
let isResending = false;
let lastControl;
// The key that is making the current click, and the last move: its control, its key, and when it was answered.
let key;
let move = { answeredAt: -Infinity };

function setPressed(control, value) {
  const was = control.getAttribute("aria-pressed");
  restorers.push(() => control.setAttribute("aria-pressed", was));
  control.setAttribute("aria-pressed", value);
}

function show(control) {
  control.classList.add("pressed");
  restorers.push(() => control.classList.remove("pressed"));
  if (!control.hasAttribute("aria-pressed")) return;
  const isOn = control.getAttribute("aria-pressed") === "true";
  for (const other of control.closest("[data-one-of]")?.querySelectorAll("[aria-pressed=true]") ?? []) {
    setPressed(other, false);
  }
  setPressed(control, !isOn);
}

function restore() {
  for (const restorer of restorers.reverse()) restorer();
  restorers = [];
}

// A kept tap is made again on the fresh board, so that it goes with the newest draft.
function sendNext() {
  while (!inFlight) {
    restore();
    queue = queue.filter((tap) => tap.prompt === prompt());
    if (!queue.length) return;
    for (const control of queue.map((tap) => document.getElementById(tap.id))) if (control) show(control);
    const control = document.getElementById(queue.shift().id);
    if (!control || !sendsRequest(control)) continue;
    lastControl = control;
    isResending = true;
    control.click();
    isResending = false;
  }
}

// The answer to a first press may put another move under the pointer, or the focus, in time for the second.
function isSecondPress(event, control) {
  if (performance.now() - move.answeredAt > DOUBLE_PRESS) return false;
  if (event.detail) return event.detail > 1 || (inFlight > 0 && control === move.control);
  return Boolean(key) && key === move.key && (control === move.control || control?.matches("[data-decision]"));
}

document.addEventListener(
  "keydown",
  (event) => {
    const presses = event.key === "Enter" || event.key === " ";
    if (presses && event.repeat && event.target.closest("button, summary, a")) event.preventDefault();
    key = presses ? event.key : undefined;
    if (!presses) move.key = undefined;
  },
  true,
);
document.addEventListener("pointerdown", () => (key = undefined), true);

root.addEventListener(
  "click",
  (event) => {
    if (isResending) return;
    const control = event.target.closest("button, a, summary, [data-tap]");
    const stop = () => {
      event.preventDefault();
      event.stopPropagation();
    };
    if (isSecondPress(event, control)) return stop();
    if (!control || control.closest("#chat-form") || control.matches("[aria-disabled=true]")) return;
    if (inFlight && control.id && (sendsRequest(control) || control.matches("[data-tap]"))) {
      queue.push({ id: control.id, prompt: prompt() });
      show(control);
      stop();
    } else if (!inFlight && sendsRequest(control)) {
      lastControl = control;
      show(control);
      // A form that the browser finds incomplete sends nothing.
      setTimeout(sendNext);
    }
  },
  true,
);

root.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.elt.id === "refresh") return;
  const sent = isMove(detail) ? (move = { control: lastControl, key, answeredAt: Infinity }) : {};
  inFlight += 1;
  detail.xhr.addEventListener("loadend", () => {
    sent.answeredAt = performance.now();
    inFlight -= 1;
    if (detail.xhr.status !== 200) queue = [];
    sendNext();
  });
});
document.addEventListener("htmx:beforeSwap", restore);
