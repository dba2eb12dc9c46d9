// Keeps one request open for a page's news. The server answers when there is some, or after 25 s. A hidden tab rests.
const GIVE_UP_MS = 35_000;
const RETRY_MS = [1000, 2000, 5000, 15_000];
// A server that does not hold the request, or a page that fails to catch up, must not be asked in a tight loop.
const LEAST_GAP_MS = 500;

const busy = new Set();
document.addEventListener("htmx:beforeRequest", ({ detail: { xhr } }) => {
  const ended = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  busy.add(ended);
  ended.then(() => busy.delete(ended));
});
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// `address()` gives the poll's address for what the page shows now, or nothing to stop.
// `onNews(response)` should start an htmx request. `onAnswer(response)` and `onFailure()` hear how each poll ended.
export async function longPoll({ address, onNews, onAnswer, onFailure }) {
  let request;
  let wake;
  let failures = 0;
  const restart = () => {
    request?.abort();
    wake?.();
  };
  const rest = (ms) =>
    new Promise((resolve) => {
      wake = resolve;
      if (ms) setTimeout(resolve, ms);
    });
  document.addEventListener("visibilitychange", restart);
  for (const type of ["online", "offline"]) addEventListener(type, restart);

  for (let asked = address(); asked; asked = address()) {
    if (document.hidden) {
      await rest();
      continue;
    }
    const gap = sleep(LEAST_GAP_MS);
    // Older Safari has no AbortSignal.timeout.
    const current = (request = new AbortController());
    let isLate = false;
    const patience = setTimeout(() => ((isLate = true), current.abort()), GIVE_UP_MS);
    // After a failure the answer is wanted at once, to know that the site is back.
    const response = await fetch(failures ? asked : `${asked}&wait`, { signal: current.signal }).catch(() => null);
    clearTimeout(patience);
    if (current.signal.aborted && !isLate) continue;
    if (!response || response.status >= 500) {
      onFailure?.();
      await rest(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
      continue;
    }
    failures = 0;
    // The news may be the player's own move, whose answer is on its way.
    await Promise.race([Promise.all(busy), sleep(2000)]);
    const isNews = response.status !== 204 && asked === address();
    onAnswer?.(response);
    if (isNews) {
      onNews(response);
      await Promise.race([Promise.all(busy), sleep(2000)]);
    }
    if (!response.ok) await rest(RETRY_MS[RETRY_MS.length - 1]);
    else if (asked === address()) await gap;
  }
}
