// Finding things on a table's page.
export const byId = (id) => document.getElementById(id);
export const root = byId("table");
export const all = (selector) => [...root.querySelectorAll(selector)];
export const textOf = (element) => element?.textContent.replace(/[ \n]+/g, " ").trim();

// What the server last said of the table: see templates/tables/sync.html.
export const sync = () => byId("sync").dataset;

// The element that takes the focus when a question comes.
export const decision = () => all("[data-decision]").find((element) => element.offsetWidth);

export const isTyping = (element) =>
  element?.matches("textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=submit])");

export const isMovePath = (path) => /\/(move|undo)\/$/.test(path);
export const isShown = (element) => Boolean(element?.getClientRects().length);

// The most milliseconds between the two halves of a double press.
export const DOUBLE_PRESS = 600;
