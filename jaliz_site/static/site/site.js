// What every page does: show a request in flight, keep the header's count in the title, and close the menu.
import "./trouble.js";
import "./unsent.js";

const root = document.documentElement;
const on = (type, listener) => document.addEventListener(type, listener);

// An account that has no time zone takes this one.
document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax`;

// Signing in again in another tab changes the token that this page's forms were drawn with.
on("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )(?:__Host-)?csrftoken=([^;]+)/)?.[1];
  if (token && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = token;
});

let inFlight = 0;
on("htmx:beforeSend", ({ detail }) => {
  if (detail.requestConfig.verb === "get") return;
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
for (const type of ["click", "focusin"]) {
  on(type, ({ target }) => !menu || menu.contains(target) || (menu.open = false));
}
menu?.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// Where it is refused (plain HTTP, a private window), only the offline page is lost.
navigator.serviceWorker?.register(document.getElementById("site-script").dataset.worker)?.catch(() => {});
