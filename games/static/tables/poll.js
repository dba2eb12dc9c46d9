// Asks whether the table has changed: often while things happen, seldom when idle, and never from a hidden tab.
import { trouble, untroubled } from "../site/trouble.js";
import { root } from "./dom.js";

const REPORT_EVERY = 60_000;
let lively = performance.now();
let reported = performance.now();
let offline = false;
let timer;

function delay() {
  const idle = performance.now() - lively;
  return idle < 10_000 ? 500 : idle < 120_000 ? 1500 : idle < 900_000 ? 5000 : 20_000;
}

function later() {
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(ask, delay());
}

async function ask() {
  // A POST also tells the site that the player is here, so that their mail can wait.
  const reports = performance.now() - reported > REPORT_EVERY;
  if (reports) reported = performance.now();
  const { version } = document.getElementById("sync").dataset;
  // Older Safari has no AbortSignal.timeout.
  const request = new AbortController();
  const patience = setTimeout(() => request.abort(), 20_000);
  try {
    const { status } = await fetch(`${root.dataset.poll}?v=${version}`, {
      method: reports ? "POST" : "GET",
      credentials: "omit",
      signal: request.signal,
    });
    if (status >= 500) throw new Error(`HTTP ${status}`);
    if (offline) untroubled();
    offline = false;
    const outdated = status === 200 && version === document.getElementById("sync").dataset.version;
    if (outdated) htmx.trigger("#refresh", "refresh");
  } catch {
    if (!offline) trouble("offline");
    offline = true;
  }
  clearTimeout(patience);
  later();
}

root.addEventListener("table:updated", () => {
  lively = performance.now();
  later();
});
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => {
    const wasSlow = delay() > 1500;
    lively = Math.max(lively, performance.now() - 10_000);
    if (wasSlow) later();
  });
}
document.addEventListener("visibilitychange", () => {
  clearTimeout(timer);
  if (!document.hidden) ask();
});
later();
