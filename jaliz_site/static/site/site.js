// What every page does: show a request in flight, say when one fails, and keep the header's count in the title.
// The words come from the page, in the reader's language.
(() => {
  const root = document.documentElement;
  const region = document.getElementById("trouble");
  const words = document.getElementById("trouble-words").content;
  const on = (type, listener) => document.addEventListener(type, listener);

  // Kinds: "offline", "server", "signed-out", or "refused" with the server's own sentence.
  function trouble(kind, text) {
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

  function untroubled() {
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

  // Signing in again in another tab changes the token that this page's forms were drawn with.
  on("htmx:configRequest", ({ detail }) => {
    const token = document.cookie.match(/(?:^|; )(?:__Host-)?csrftoken=([^;]+)/)?.[1];
    if (token && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = token;
  });

  let inFlight = 0;
  on("htmx:beforeSend", ({ detail }) => {
    if (!isMove(detail)) return;
    root.classList.toggle("busy", ++inFlight > 0);
    detail.xhr.addEventListener("loadend", () => root.classList.toggle("busy", --inFlight > 0));
  });

  // A plain form is sent once however often it is clicked. The pause ends by itself, as a download leaves the page be.
  let sentAt = -Infinity;
  const PAUSE = 3000;
  on("submit", (event) => {
    if (event.defaultPrevented || event.target.method !== "post") return;
    if (event.timeStamp - sentAt < PAUSE) return event.preventDefault();
    sentAt = event.timeStamp;
    root.classList.add("busy");
    setTimeout(() => root.classList.remove("busy"), PAUSE);
  });
  addEventListener("pageshow", () => {
    sentAt = -Infinity;
    root.classList.remove("busy");
  });

  on("htmx:afterSettle", () => {
    const count = document.getElementById("waiting")?.dataset.count;
    if (count === undefined) return;
    document.title = (count && `(${count}) `) + document.title.replace(/^\(\p{Nd}+\) /u, "");
    countOnIcon();
  });

  // The installed site's icon counts the games that wait. A push sets it too.
  function countOnIcon() {
    navigator.setAppBadge?.(Number(document.getElementById("waiting")?.dataset.games) || 0).catch(() => {});
  }
  countOnIcon();

  // A notification has done its work once its page is in sight.
  async function closeNotification() {
    const worker = document.hidden ? null : await navigator.serviceWorker?.getRegistration();
    for (const each of (await worker?.getNotifications?.({ tag: location.pathname })) ?? []) each.close();
  }
  closeNotification().catch(() => {});
  on("visibilitychange", () => closeNotification().catch(() => {}));

  const menu = document.querySelector(".menu");
  for (const type of ["click", "focusin"]) on(type, ({ target }) => menu.contains(target) || (menu.open = false));
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });

  // Where it is refused (plain HTTP, a private window), only the offline page is lost.
  navigator.serviceWorker?.register(document.currentScript.dataset.worker)?.catch(() => {});

  // Small preferences of this device. A browser that refuses storage forgets them.
  function recall(name) {
    try {
      return localStorage.getItem(name);
    } catch {
      return null;
    }
  }

  function remember(name, value) {
    try {
      localStorage.setItem(name, value);
    } catch {}
  }

  window.site = { trouble, untroubled, recall, remember };
})();
