// Shows "Sending" until a move is stored, and sends it again under its one-time id, also after a reload.
// The server decides whether it may still be made (games/tables/resending.py), and says so if not.
import { account, keepUnsent, unsentAt } from "../site/unsent.js";
import { byId, isMovePath, root, sync } from "./dom.js";
import { say } from "./speech.js";

const RETRY_MS = 4000;
const note = byId("sending");
const table = root.dataset.code;
let unsent = note && unsentAt(table);
let isInFlight = false;

export const hasUnsentMove = () => Boolean(unsent) && !isInFlight;

// Calls `retry` whenever the connection may be back.
export function onReconnect(retry) {
  addEventListener("online", retry);
  root.addEventListener("table:polled", retry);
  setInterval(() => document.hidden || retry(), RETRY_MS);
}

// The state is "sending", "offline" or nothing.
function show(state) {
  if (state === "offline" && note.className !== state) say([note.dataset.offline]);
  note.hidden = !state;
  note.className = state ?? "";
  note.textContent = note.dataset[state] ?? "";
  root.classList.toggle("move-waits", state === "offline");
}

function keep(move) {
  unsent = move;
  keepUnsent(table, move);
}

export function resend() {
  if (!hasUnsentMove()) return;
  const values = new FormData();
  for (const [name, value] of unsent.fields) values.append(name, value);
  const seconds = Math.max(0, Math.round((Date.now() - unsent.madeAt) / 1000));
  const headers = { "X-Resent": `${unsent.account} ${unsent.turn} ${seconds}` };
  htmx.ajax("POST", unsent.path, { source: "#resend", swap: "none", values, headers }).catch(() => {});
}

root.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt, requestConfig: { path, formData } } }) => {
  if (!isMovePath(path)) return;
  if (elt.id !== "resend") {
    const fields = [...formData].filter(([name]) => name !== "csrfmiddlewaretoken");
    keep({ account, turn: sync().turn, madeAt: Date.now(), path, fields });
    show("sending");
  }
  isInFlight = true;
  xhr.addEventListener("loadend", () => {
    isInFlight = false;
    // A proxy answers 502 to 504 while the site restarts. Any other answer is the site's own, and final.
    const isLost = [0, 502, 503, 504].includes(xhr.status);
    if (!isLost) keep(undefined);
    show(isLost ? "offline" : undefined);
  });
});

// The note says what became of the move, so the site's general warning would only contradict it.
for (const type of ["htmx:sendError", "htmx:timeout"]) {
  root.addEventListener(type, (event) => isMovePath(event.detail.requestConfig.path) && event.stopPropagation());
}

if (note) {
  onReconnect(resend);
  if (unsent) show("sending");
  addEventListener("DOMContentLoaded", resend);
}
