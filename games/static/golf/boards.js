// Each board is one tab stop with arrow keys, and the turn's menu takes the up and down arrows.
(() => {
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
    if (key === "Home" || key === "End") return rows[row].at(key === "Home" ? 0 : -1);
    const [down, across] = MOVES[key];
    return rows[row + down]?.[rows[row].indexOf(card) + across];
  }

  function nextInMenu(item, step) {
    const menu = item.closest("[data-menu]");
    const items = [...menu.querySelectorAll("button, summary")].filter((each) => each.closest("[data-menu]") === menu);
    return items.at((items.indexOf(item) + step) % items.length);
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

  document.addEventListener("table:updated", settle, true);
  settle();
})();
