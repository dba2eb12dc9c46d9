// The moves that this browser has yet to get through to the site, one for each table. They are one account's only.
import { recall, remember } from "./storage.js";

export const account = document.getElementById("site-script").dataset.account;
const read = () => JSON.parse(recall("unsent") ?? "{}");

export const unsentAt = (table) => read()[table];

export function keepUnsent(table, move) {
  remember("unsent", JSON.stringify({ ...read(), [table]: move }));
}

// Signing out, or in as somebody else, discards them. An error page does not know who is signed in.
for (const [table, move] of Object.entries(read())) {
  if (account !== undefined && move.account !== account) keepUnsent(table, undefined);
}
