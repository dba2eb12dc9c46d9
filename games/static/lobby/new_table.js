// Hides the terms that the chosen opponents make pointless. The server ignores those anyway.
const form = document.querySelector(".table-form");
const ONLY_WITH = {
  pace_hours: ["friends", "anybody"],
  window_minutes: ["friends", "anybody"],
  bots: ["friends", "anybody"],
  full_accounts_only: ["friends", "anybody"],
  bot_accounts_welcome: ["friends", "anybody"],
  moves_on_request: ["friends"],
  members_only: ["friends"],
  min_reliability: ["anybody"],
};

function showWhatApplies() {
  const company = new FormData(form).get("company");
  for (const term of form.querySelectorAll("[data-term]")) {
    term.hidden = ONLY_WITH[term.dataset.term]?.includes(company) === false;
  }
}

showWhatApplies();
form.addEventListener("change", showWhatApplies);
// The summary lists what was remembered, which stops being true once that is changed.
document.getElementById("more").addEventListener("change", () => document.getElementById("unusual").textContent = "");
