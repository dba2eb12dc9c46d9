// The scripts of a replay's page.
import { say } from "../speech.js";
import "../updates.js";
import "../taps.js";
import "../playback.js";
import "../keys.js";

// The address bar always holds the link to the move that is shown.
document.getElementById("table").addEventListener("table:updated", () => {
  const address = document.getElementById("move-link").getAttribute("href");
  history.replaceState(null, "", address);
  document.getElementById("keys-next").value = address;
});

// A browser has a clipboard to offer only over HTTPS.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("#move-link");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  let outcome = link.dataset.copied;
  try {
    await navigator.clipboard.writeText(link.href);
  } catch {
    outcome = link.dataset.notCopied;
  }
  say([outcome, document.getElementById("link-readers").textContent.trim()], { shown: true });
});
