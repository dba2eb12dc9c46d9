// The strip above the board keeps one height. A long hint or refusal spreads over the board until the next tap.
import { byId } from "./dom.js";

const strip = byId("strip");
const latest = byId("latest");

strip.classList.toggle("spread", Boolean(byId("refusal")));
document.addEventListener("click", ({ target }) => {
  strip.classList.toggle("spread", Boolean(target.closest("#refusal, #hint")) && !strip.classList.contains("spread"));
});

byId("table").addEventListener("table:updated", ({ detail }) => {
  if (detail.isRefused || detail.isHinted) strip.classList.add("spread");
  if (detail.hasMoved || detail.isRewound) latest.classList.remove("mine");
  // What another player did to me stays until I move.
  const news = byId("sync").dataset;
  if (!news.latest || (latest.classList.contains("mine") && !("mine" in news))) return;
  latest.firstElementChild.textContent = news.latest;
  latest.classList.toggle("mine", "mine" in news);
});
