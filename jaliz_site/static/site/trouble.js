// Says when a request fails. The words come from templates/site/trouble.html, in the reader's language.
const region = document.getElementById("trouble");
const words = document.getElementById("trouble-words").content;
const on = (type, listener) => document.addEventListener(type, listener);

// Kinds: "offline", "server", "signed-out", or "refused" with the server's own sentence.
export function trouble(kind, text) {
  if (!text && region.dataset.kind === kind) return;
  const sentence = words.querySelector(`[data-kind="${kind}"]`)?.cloneNode(true) ?? document.createElement("p");
  if (text) sentence.textContent = text;
  const dismiss = words.querySelector("button").cloneNode(true);
  dismiss.addEventListener("click", () => {
    untroubled();
    document.getElementById("main").focus({ preventScroll: true });
  });
  region.replaceChildren(sentence, dismiss);
  region.dataset.kind = kind;
}

export function untroubled() {
  region.replaceChildren();
  delete region.dataset.kind;
}

// A poll that gets through says nothing about a move that did not, so it clears only what a poll reported.
let moveFailed = false;
const isMove = (detail) => detail.requestConfig.verb !== "get";
function failed(detail, kind, text) {
  if (moveFailed && region.dataset.kind && !isMove(detail)) return;
  moveFailed = isMove(detail);
  // Each move that fails is announced, though the words on the screen are the same.
  if (moveFailed) untroubled();
  trouble(kind, text);
}

function wantsSignIn(xhr) {
  const address = new URL(xhr.getResponseHeader("HX-Redirect") ?? xhr.responseURL, location.href);
  return xhr.status === 401 || address.pathname === region.dataset.signInPath;
}

// A whole error page or a bare line of text is no replacement for the part of the page that asked.
function refusalIn(xhr) {
  if (xhr.status < 400) return null;
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText;
  return new DOMParser().parseFromString(xhr.responseText, "text/html").querySelector("[data-trouble]")?.textContent;
}

on("htmx:beforeOnLoad", (event) => {
  const { detail } = event;
  const refusal = refusalIn(detail.xhr);
  if (wantsSignIn(detail.xhr)) failed(detail, "signed-out");
  // 507 is a full disk, which the server explains as it does a refusal.
  else if (detail.xhr.status >= 500 && detail.xhr.status !== 507) failed(detail, "server");
  else if (refusal) failed(detail, "refused", refusal);
  else {
    if (isMove(detail) || !moveFailed) untroubled();
    return;
  }
  event.preventDefault();
});
on("htmx:sendError", ({ detail }) => failed(detail, "offline"));
on("htmx:timeout", ({ detail }) => failed(detail, "offline"));
