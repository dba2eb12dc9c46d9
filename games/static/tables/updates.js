// Brings an answer into the page: changes only what differs, then moves the focus and announces what is new.
import { all, byId, decision, isMovePath, isShown, isTyping, root, sync, textOf } from "./dom.js";
import { sound } from "./sounds.js";
import { say } from "./speech.js";

const draft = () => root.querySelector("[data-draft]")?.dataset.draft ?? "";

// Keeping the nodes keeps the focus, a screen reader's place, and whatever the player has opened.
htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    Idiomorph.morph(target, fragment.firstElementChild, {
      callbacks: {
        // A node may be kept for another <details>, which starts as the server drew it.
        beforeNodeMorphed(node, next) {
          if (node.matches?.("details") && node.id !== next.id) node.open = next.open;
        },
        beforeAttributeUpdated: (name, node) =>
          !(name === "open" && node.matches("details")) && !(name === "checked" && node.name === "phrase"),
      },
    });
    // htmx remembers a form's address and listeners, and a kept node may now be another form.
    htmx.process(target);
    return [];
  },
});

let before;

root.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-Known"] = sync().known;
  if (detail.elt.id === "refresh" && draft()) detail.path += `?${draft()}`;
  if (detail.verb !== "get" && !isMovePath(detail.path)) detail.headers["X-Draft"] = draft();
});

document.addEventListener("htmx:beforeSwap", () => {
  const [epoch, move] = sync().known.split(".").map(Number);
  before = {
    epoch,
    move,
    prompt: sync().prompt,
    ask: sync().ask,
    messages: new Set(all("#chat li").map((line) => line.id)),
    notes: new Set(all("[data-news]").map(textOf)),
    hint: textOf(byId("hint-words")),
    requests: all("#status .request").length,
    isOver: Boolean(byId("result")),
    focused: document.activeElement,
  };
});

document.addEventListener("htmx:afterOnLoad", ({ detail }) => {
  if (!before) return;
  const [was, { path }, refusal] = [before, detail.requestConfig, byId("refusal")];
  before = undefined;
  const hasMoved = isMovePath(path) && !refusal;
  const isRewound = Number(sync().known.split(".")[0]) !== was.epoch;
  const isHinted = Boolean(byId("hint")) && (textOf(byId("hint-words")) !== was.hint || path.endsWith("/hint/"));
  // A prompt may take several moves to answer, each with its own question.
  const isAsked = sync().prompt !== was.prompt || ((isMovePath(path) || !sync().prompt) && sync().ask !== was.ask);
  if (hasMoved) byId("catch-up")?.remove();
  // What the page said on loading is out of date. It goes only when the board shifts anyway.
  if (hasMoved || all("#status .request").length !== was.requests) root.querySelector(".messages")?.remove();
  if (path.endsWith("/say/") && !refusal) resetForm(detail.requestConfig.elt);
  root.dispatchEvent(new CustomEvent("table:morphed"));
  placeFocus(was.focused, isAsked);
  if (byId("result") && !was.isOver) scrollTo(0, 0);

  const written = all("#chat li[id]").filter((line) => !was.messages.has(line.id));
  const messages = written.filter((line) => !("own" in line.dataset));
  const lines = all("#log > li").filter((line) => line.dataset.n > was.move).reverse();
  for (const line of lines) line.classList.add("new");
  const said = [
    refusal,
    ...lines.flatMap((line) => [...line.querySelectorAll("p")]),
    ...messages.map((line) => line.querySelector("p")),
    ...all("[data-news]").filter((note) => !was.notes.has(textOf(note))),
    ...all("[data-announce]"),
    isHinted ? byId("hint-words") : null,
  ];
  const bot = sync().botSays && `${sync().botName}: ${sync().botSays}`;
  say([...said.map(textOf), bot, (isAsked || refusal) && sync().ask]);

  if (byId("result") && !was.isOver) sound("end");
  else if (sync().prompt && !was.prompt) sound("turn");
  else if (messages.length) sound("chat");
  const outcome = { hasMoved, isRewound, written, isRefused: Boolean(refusal) };
  root.dispatchEvent(new CustomEvent("table:updated", { detail: outcome }));
});

function placeFocus(focused, isAsked) {
  if (isTyping(document.activeElement) || root.querySelector("dialog[open], .side-panel.open")) return;
  // A browser is slow to blur an element that has been hidden.
  const isLost = focused !== document.body && (document.activeElement === document.body || !isShown(focused));
  // Only the result is worth scrolling to: the board must hold still when a turn comes.
  if (isAsked && decision()) decision().focus({ preventScroll: !byId("result") });
  else if (isLost) [byId(focused.id), decision(), byId("board")].find(isShown).focus({ preventScroll: true });
}

// A new stamp, so that saying the same thing again is not taken for a double click.
function resetForm({ elements: { text, stamp } }) {
  if (text) text.value = "";
  stamp.value += "+";
}

// A page that opens on the player's turn, as from a mail, starts at the decision and says what is asked.
addEventListener("DOMContentLoaded", () => {
  if (!root.dataset.poll) return;
  const isUntouched = document.activeElement === document.body && !location.hash;
  if (isUntouched && (sync().prompt || byId("result"))) decision()?.focus({ preventScroll: true });
  const said = [byId("refusal"), ...all("[data-news], #catch-up .mine p")].map(textOf);
  say([sync().opening, ...said, sync().ask], { delay: 600 });
});
