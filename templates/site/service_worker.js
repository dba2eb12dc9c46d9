// Games are never cached: a stale table would mislead. Only the offline page's styles are kept.
const PAGE = "{{ page|escapejs }}";
const FILES = [{% for file in files %}"{{ file|escapejs }}", {% endfor %}];

async function keepFiles() {
  await caches.delete("offline");
  await (await caches.open("offline")).addAll(FILES);
}

async function navigate(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return new Response(PAGE, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
}

addEventListener("install", (event) => event.waitUntil(keepFiles().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(Promise.all([registration.navigationPreload?.enable(), clients.claim()])));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(navigate(event));
  else if (FILES.includes(new URL(request.url).pathname)) event.respondWith(fetch(request).catch(() => caches.match(request, { ignoreVary: true })));
});

async function notify({ title, body, path, waiting, language }) {
  // With its page as its tag, a notice replaces the last one about the same table.
  const icon = "{{ icon|escapejs }}";
  await registration.showNotification(title, { body, icon, tag: path, renotify: true, lang: language, data: path });
  await navigator.setAppBadge?.(waiting).catch(() => {});
}

async function show(path) {
  const address = new URL(path, location.origin);
  const open = (await clients.matchAll({ type: "window" })).find(({ url }) => new URL(url).pathname === address.pathname);
  await (open ? open.focus() : clients.openWindow(address.href));
}

async function resubscribe() {
  const address = "{% url 'channel_push' %}";
  const { key, csrf, wanted } = await (await fetch(address)).json();
  if (!wanted) return;
  const made = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = made.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, renew: "", csrfmiddlewaretoken: csrf });
  await fetch(address, { method: "POST", body });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe()));
addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
