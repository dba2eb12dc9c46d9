// Counts the final scores up from zero when the result appears. A screen reader has the totals all along.
import { all, byId, root } from "./dom.js";

const DURATION = 1600;
const digits = new Intl.NumberFormat(document.documentElement.lang === "fa" ? "fa" : "en");
let hasCounted = false;

function countUp() {
  if (hasCounted || !byId("result") || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  hasCounted = true;
  const totals = all("[data-total]");
  // All rise at one pace, so the largest is the last to stop.
  const largest = Math.max(...totals.map((total) => Math.abs(total.dataset.total)));
  const start = performance.now();
  const draw = () => {
    const reached = Math.floor((largest * (performance.now() - start)) / DURATION);
    for (const { dataset } of totals) {
      if (reached < Math.abs(dataset.total)) dataset.counting = digits.format(Math.sign(dataset.total) * reached || 0);
      else delete dataset.counting;
    }
    if (reached < largest) requestAnimationFrame(draw);
  };
  draw();
}

root.addEventListener("table:updated", countUp);
countUp();
