// Fetches the table's update when there is news, and tells the page who has the table open.
import { trouble, untroubled } from "../site/trouble.js";
import { root, sync } from "./dom.js";
import { longPoll } from "./long-poll.js";

let present = "";
let offline = false;

longPoll({
  address: () => root.dataset.poll && `${root.dataset.poll}?${new URLSearchParams({ v: sync().version, present })}`,
  onNews: () => htmx.trigger("#refresh", "refresh"),
  onAnswer(response) {
    if (offline) untroubled();
    offline = false;
    present = response.headers.get("X-Present") ?? "";
    root.dispatchEvent(new CustomEvent("table:polled", { detail: { present } }));
  },
  onFailure() {
    if (!offline) trouble("offline");
    offline = true;
  },
});
