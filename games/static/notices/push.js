// Turns Web Push on for this browser, from a button. At a table the button is offered after a move, never on arrival.
import { recall, remember } from "../site/storage.js";
import { renew, subscribeWith } from "./subscription.js";

(() => {
  const root = document.querySelector("[data-push]");
  const offer = document.getElementById("push-offer");
  const DISMISSED = "push-offer-dismissed";
  const PATIENCE = 20000;

  function ability() {
    if ("PushManager" in window && "Notification" in window && navigator.serviceWorker) {
      return Notification.permission === "denied" ? "denied" : "possible";
    }
    // Only Safari on iOS has this, and it is false until the site is opened from the home screen.
    return navigator.standalone === false ? "iphone" : "impossible";
  }

  function show(...states) {
    for (const part of root.querySelectorAll("[data-when]")) {
      part.hidden = !part.dataset.when.split(" ").some((state) => states.includes(state));
    }
  }

  async function subscribe() {
    // First, since Safari asks only in the very moment of a tap.
    if ((await Notification.requestPermission()) !== "granted") return show(ability());
    const tooLong = new Promise((_, reject) => setTimeout(reject, PATIENCE));
    const { key } = await (await fetch(root.dataset.push)).json();
    const fields = await Promise.race([subscribeWith(key), tooLong]);
    const csrfmiddlewaretoken = root.querySelector("[name=csrfmiddlewaretoken]").value;
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken });
    const answer = await fetch(root.dataset.push, { method: "POST", body, headers: { "HX-Request": "true" } });
    if (answer.status === 204) return offer ? close() : show("on");
    if (!answer.headers.get("Content-Type")?.startsWith("text/plain")) return show("possible", "failed");
    root.querySelector("[data-when=refused]").textContent = await answer.text();
    show("possible", "refused");
  }

  const button = root.querySelector("[data-subscribe]");
  button.addEventListener("click", () => {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    subscribe()
      .catch(() => show("possible", "failed"))
      .finally(() => (button.ariaDisabled = "false"));
  });
  show(ability());

  if (!offer) {
    if (ability() === "possible") renew(root.dataset.push).then((isOn) => isOn && show("on"));
    return;
  }

  function close() {
    if (offer.contains(document.activeElement)) document.getElementById("board").focus({ preventScroll: true });
    offer.remove();
  }

  offer.querySelector("[data-dismiss]").addEventListener("click", () => {
    remember(DISMISSED, "yes");
    close();
  });

  // A tap elsewhere puts it away until the table is next opened.
  document.addEventListener("click", ({ target }) => offer.hidden || offer.contains(target) || close());

  // It shows only while the player waits for others, so it never covers a decision or a request.
  let hasMoved = false;
  document.getElementById("table").addEventListener("table:updated", ({ detail }) => {
    hasMoved ||= detail.hasMoved;
    const isWaiting = !document.getElementById("sync").dataset.prompt && !document.querySelector("#result, .request");
    const canWork = ability() === "iphone" || (ability() === "possible" && navigator.serviceWorker.controller);
    offer.hidden = !(hasMoved && isWaiting && canWork && !recall(DISMISSED));
  });
})();
