// Every key stands for a control with `data-key`, such as "shift+d", "space" or "?". Pressing it clicks that control.
import { isTyping, root } from "./dom.js";

function nameOf(event) {
  if (event.key === "?" || event.key === "؟") return "?";
  // A Latin layout means its own letters. Any other is read by the key's place.
  const place = event.code.replace(/^(Key|Digit)/, "");
  const key = /^([a-z]|Delete|Backspace)$/i.test(event.key) ? event.key : place;
  return `${event.altKey ? "alt+" : ""}${event.shiftKey ? "shift+" : ""}${key.toLowerCase()}`;
}

// On the window, so that a board's own listeners on the document come first.
addEventListener("keydown", (event) => {
  const { target } = event;
  if (!isTyping(target)) root.classList.add("uses-keys");
  if (root.dataset.keys === "off" || event.defaultPrevented || event.repeat) return;
  if (event.ctrlKey || event.metaKey || isTyping(target) || target.closest("dialog[open]")) return;
  const name = nameOf(event);
  if (name === "space" && target.matches("button, summary, input, [role=button]")) return;
  const control = document.querySelector(`[data-key~="${CSS.escape(name)}"]`);
  if (!control) return;
  event.preventDefault();
  control.click();
});

document.addEventListener("click", ({ target }) => {
  const { opens, focuses } = target.closest("[data-opens], [data-focuses]")?.dataset ?? {};
  if (opens) document.getElementById(opens).showModal();
  if (focuses) root.querySelector(focuses)?.focus();
});
