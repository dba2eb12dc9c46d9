// Shows each tap at once, queues those made while an answer is on its way, and drops the second half of a double press.
// A tap that only chooses (a GET) is retried when offline. A move never overtakes one, nor goes with an unseen preview.
import { trouble } from "../site/trouble.js";
import { byId, DOUBLE_PRESS, isMovePath, root, sync } from "./dom.js";
import { hasUnsentMove, onReconnect, resend } from "./outbox.js";

const sends = (control, verbs) =>
  control.matches(verbs) || (control.type === "submit" && Boolean(control.form?.matches(verbs)));
const sendsRequest = (control) => sends(control, "[hx-get], [hx-post]");
const onlyChooses = (control) =>
  control.matches("[hx-get]") || (!control.matches("[hx-post]") && sends(control, "[hx-get]"));
const tapOn = (control) => ({
  id: control.id,
  prompt: sync().prompt,
  preview: control.dataset.preview,
  chooses: onlyChooses(control),
});

let inFlight = 0;
let queue = [];
// The first of the queue did not get through.
let isStalled = false;
let restorers = [];
let isReplaying = false;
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

function showQueue() {
  restore();
  queue = queue.filter((tap) => tap.prompt === sync().prompt);
  for (const control of queue.map((tap) => byId(tap.id))) if (control) show(control);
}

// A queued tap is made again on the fresh board, so that it goes with the newest draft.
function sendNext() {
  while (!inFlight && !hasUnsentMove()) {
    isStalled = false;
    showQueue();
    if (!queue.length) return;
    const tap = queue.shift();
    const control = byId(tap.id);
    if (!control || !sendsRequest(control)) continue;
    if (!tap.chooses && control.dataset.preview !== tap.preview) continue;
    lastControl = control;
    isReplaying = true;
    control.click();
    isReplaying = false;
  }
}

// The answer to a first press may put another move under the pointer, or the focus, in time for the second.
function isSecondPress(event, control) {
  if (performance.now() - move.answeredAt > DOUBLE_PRESS) return false;
  if (event.detail) return event.detail > 1 || (inFlight > 0 && control === move.control);
  return Boolean(key) && key === move.key && (control === move.control || control?.matches("[data-decision]"));
}

function onKey(event) {
  const presses = event.key === "Enter" || event.key === " ";
  if (presses && event.repeat && event.target.closest("button, summary, a")) event.preventDefault();
  key = presses ? event.key : undefined;
  if (!presses) move.key = undefined;
}

function onClick(event) {
  if (isReplaying) return;
  const control = event.target.closest("button, a, summary, [data-tap]");
  const stop = () => {
    event.preventDefault();
    event.stopPropagation();
  };
  if (isSecondPress(event, control)) return stop();
  if (!control || control.form?.closest("#chat-panel") || control.matches("[aria-disabled=true]")) return;
  const isRequest = sendsRequest(control);
  if (isRequest && hasUnsentMove()) {
    stop();
    resend();
  } else if (isRequest && isStalled && !onlyChooses(control)) {
    stop();
    trouble("offline");
    sendNext();
  } else if ((inFlight || isStalled) && control.id && (isRequest || control.matches("[data-tap]"))) {
    stop();
    queue.push(tapOn(control));
    show(control);
  } else if (!inFlight && isRequest) {
    lastControl = control;
    show(control);
    // A form that the browser finds incomplete sends nothing.
    setTimeout(() => isStalled || sendNext());
  }
}

document.addEventListener("keydown", onKey, true);
document.addEventListener("pointerdown", () => (key = undefined), true);
root.addEventListener("click", onClick, true);

root.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (elt.id === "refresh") return;
  const sent = isMovePath(requestConfig.path) ? (move = { control: lastControl, key, answeredAt: Infinity }) : {};
  const choice = requestConfig.verb === "get" && lastControl?.id && tapOn(lastControl);
  inFlight += 1;
  xhr.addEventListener("loadend", () => {
    sent.answeredAt = performance.now();
    inFlight -= 1;
    if (xhr.status === 0 && choice) {
      queue = [choice, ...queue.filter((tap) => tap.chooses)];
      isStalled = true;
      return showQueue();
    }
    if (xhr.status !== 200) queue = [];
    sendNext();
  });
});
document.addEventListener("htmx:beforeSwap", restore);
root.addEventListener("table:updated", () => isStalled && setTimeout(sendNext));
onReconnect(() => isStalled && sendNext());
