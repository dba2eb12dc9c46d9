// Golf's board in the browser: arrow keys for the cards and the turn's menu, opening an opponent, and a round's ending.
import { recall, remember } from "../../site/storage.js";
import { decision } from "../../tables/dom.js";
import { say } from "../../tables/speech.js";

const CARD = "[role=gridcell] > *";
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const stops = new Map();
const cardsOf = (element) => [...element.querySelectorAll(CARD)];
const stopOf = (grid) => document.getElementById(stops.get(grid.id)) ?? grid.querySelector(CARD);

// The server leaves every button in the tab order, for browsers without scripts.
function settle() {
  for (const grid of document.querySelectorAll(".golf-grid")) {
    const stop = stopOf(grid);
    for (const card of cardsOf(grid)) card.tabIndex = card === stop ? 0 : -1;
  }
}

// A board is never mirrored, so the arrows mean the same in every language.
function neighbour(card, key) {
  const rows = [...card.closest(".golf-grid").children].map(cardsOf);
  const row = rows.findIndex((cards) => cards.includes(card));
  if (key === "Home" || key === "End") return rows[row][key === "Home" ? 0 : rows[row].length - 1];
  const [down, across] = MOVES[key];
  return rows[row + down]?.[rows[row].indexOf(card) + across];
}

function nextInMenu(item, step) {
  const menu = item.closest("[data-menu]");
  const items = [...menu.querySelectorAll("button, summary")].filter((each) => each.closest("[data-menu]") === menu);
  return items[(items.indexOf(item) + step + items.length) % items.length];
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const onCard = target.matches(`.golf-grid ${CARD}`);
  if (onCard && (key in MOVES || key === "Home" || key === "End")) neighbour(target, key)?.focus();
  else if (onCard && key === "Enter" && !target.matches("button")) document.getElementById("golf-idle")?.click();
  else if (target.closest("[data-menu]") && MOVES[key]?.[0]) nextInMenu(target, MOVES[key][0]).focus();
  else if (key === "Escape" && target.closest("#golf-choose")) {
    target.closest("#golf-choose").open = false;
    document.getElementById("visit-others").focus();
  } else return;
  event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => {
  const chooser = document.getElementById("golf-choose");
  if (chooser && !chooser.contains(target)) chooser.open = false;
  const grid = target.closest(".golf-grid");
  if (!grid) return;
  stops.set(grid.id, target.id);
  settle();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  const visits = target.closest("[data-visits]")?.dataset.visits;
  if (visits) stopOf(document.getElementById(visits)).focus();
  if (target.id !== "visit-others" || target.parentElement.open) return;
  event.preventDefault();
  target.parentElement.open = true;
  target.parentElement.querySelector("button").focus();
});

// A second tap on an opponent who has been opened shuts them again.
let wasOpen;
const opponentOf = (element) => element.closest(".golf-others .golf-seat");
document.addEventListener("pointerdown", ({ target }) => (wasOpen = opponentOf(target)?.matches(":focus-within")));
document.addEventListener("click", ({ target, detail }) => {
  const opponent = detail && opponentOf(target);
  if (opponent && wasOpen) document.activeElement.blur();
  else if (opponent && !opponent.matches(":focus-within")) opponent.focus();
});

// The ending of a round is the decision while it is open, and stays shut once the player has gone on.
const ending = () => document.querySelector(".playing .golf-ending");
const endingKey = () => `ending:${location.pathname}`;
const isLive = () => Boolean(document.querySelector("[data-poll]"));

function settleEnding() {
  const shown = ending();
  shown?.firstElementChild.toggleAttribute("data-decision", shown.open && isLive());
}

function goOn() {
  if (!ending()?.open) return;
  ending().open = false;
  settleEnding();
  if (isLive()) remember(endingKey(), ending().id);
}

document.addEventListener(
  "click",
  (event) => {
    if (event.target.closest("#golf-turn")) goOn();
  },
  true,
);
document.addEventListener("click", (event) => {
  if (!event.target.closest("#golf-go-on") || !ending()?.open || !isLive()) return;
  event.preventDefault();
  goOn();
  decision()?.focus({ preventScroll: true });
  say([document.getElementById("golf-question").textContent.trim()]);
});

document.addEventListener("table:morphed", settleEnding, true);
document.addEventListener("table:updated", settle, true);
if (isLive() && ending() && recall(endingKey()) === ending().id) ending().open = false;
settleEnding();
settle();
