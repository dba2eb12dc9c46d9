// This browser's push subscription. Browsers let one expire, and iOS can end it without telling the push service.

const bytesOf = (key) => Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (each) => each.charCodeAt(0));

async function digestOf(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Subscribes with the site's key, and gives the fields that the site stores. */
export async function subscribeWith(siteKey, { afresh = false } = {}) {
  const key = bytesOf(siteKey);
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  // One made with another key, as before a restore, would never be delivered to.
  if (old && (afresh || String(new Uint8Array(old.options.applicationServerKey)) !== String(key))) {
    await old.unsubscribe();
  }
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }))
    .toJSON();
  return { endpoint, ...keys };
}

/** Compares the subscription with the site's, and renews it if they differ. Gives whether push is now on. */
export async function renew(address) {
  const { key, csrf, wanted, digest } = await (await fetch(address)).json();
  if (!wanted) return false;
  const isAllowed = window.Notification?.permission === "granted";
  const current = isAllowed && (await (await navigator.serviceWorker.ready).pushManager.getSubscription());
  if (current && (await digestOf(current.endpoint)) === digest) return true;
  const fields = isAllowed ? await subscribeWith(key, { afresh: !digest }).catch(() => null) : null;
  await fetch(address, {
    method: "POST",
    body: new URLSearchParams({ ...fields, renew: "", csrfmiddlewaretoken: csrf }),
  });
  return Boolean(fields);
}
