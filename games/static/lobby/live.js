// Refreshes the waiting room, or the home page's games, when the server has news of them.
import { longPoll } from "../tables/long-poll.js";

const part = () => document.querySelector("[data-watch]");

longPoll({
  address: () => part() && `${part().dataset.watch}?v=${part().dataset.version}`,
  onNews(response) {
    const watched = part();
    // The page answers 204 if the news changes nothing that it shows.
    watched.addEventListener("htmx:afterRequest", ({ detail }) => {
      if (detail.xhr.status === 204) watched.dataset.version = response.headers.get("X-Version");
    }, { once: true });
    htmx.trigger(watched, "refresh");
  },
});
