// The pages around a table: lists that keep themselves fresh.
(() => {
  // Ask every data-refresh seconds, less often the longer nothing has happened, and never from a hidden tab.
  const SLOWEST = 60;
  let stirredAt = Date.now();
  let timer;
  function refresh() {
    const part = document.querySelector("[data-refresh]");
    if (part && !document.hidden) htmx.trigger(part, "refresh");
    schedule();
  }
  function schedule() {
    const quickest = Number(document.querySelector("[data-refresh]")?.dataset.refresh);
    const idle = (Date.now() - stirredAt) / 1000;
    clearTimeout(timer);
    if (quickest) timer = setTimeout(refresh, 1000 * Math.max(quickest, Math.min(SLOWEST, idle / 30)));
  }
  function wake() {
    stirredAt = Date.now();
    refresh();
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => (persisted ? wake() : schedule()));

  // A panel that was unfolded stays so in the fresh room. `hx-preserve` would also keep its old contents.
  let unfolded = [];
  document.addEventListener("htmx:beforeSwap", () => {
    unfolded = [...document.querySelectorAll("[data-stays-open][open]")].map(({ id }) => id);
  });
  document.addEventListener("htmx:afterSwap", () => {
    for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  });

  // A button that has done its job may be gone from the fresh room, and focus must not go with it.
  let hadFocus = false;
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    hadFocus = detail.target.contains(document.activeElement);
  });
  document.addEventListener("htmx:afterSettle", () => {
    stirredAt = Date.now();
    if (hadFocus && document.activeElement === document.body) document.getElementById("room-status")?.focus();
  });
})();
