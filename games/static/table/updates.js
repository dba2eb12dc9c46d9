// Brings an answer into the page: changes only what differs, then moves the focus and announces what is new.
(() => {
  const root = document.getElementById("table");
  const byId = (id) => document.getElementById(id);
  const sync = () => byId("sync").dataset;
  const draft = () => root.querySelector("[data-draft]")?.dataset.draft ?? "";
  const hint = () => byId("hint-words")?.textContent;
  const isTyping = (element) =>
    element?.matches("textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=submit])");

  // Keeping the nodes keeps the focus, a screen reader's place, and whatever the player has opened.
  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      Idiomorph.morph(target, fragment.firstElementChild, {
        callbacks: {
          beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details")),
        },
      });
      // htmx remembers a form's address and listeners, and a kept node may now be another form.
      htmx.process(target);
      return [];
    },
  });

  let before;
  let movedAt = -Infinity;
  const isMove = (detail) => detail.requestConfig.path.endsWith("/move/");

  root.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["X-Known"] = sync().known;
    if (detail.elt.id === "refresh" && draft()) detail.path += `?${draft()}`;
    if (detail.verb !== "get" && !detail.path.endsWith("/move/")) detail.headers["X-Draft"] = draft();
  });

  // The answer to the first click of a double click may put another move under the pointer in time for the second.
  root.addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || performance.now() - movedAt > 600) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    before = {
      prompt: sync().prompt,
      ask: sync().ask,
      move: Number(sync().known.split(".")[1]),
      messages: new Set([...root.querySelectorAll("#chat li")].map((line) => line.id)),
      hint: hint(),
      focused: document.activeElement,
    };
    if (isMove(detail)) movedAt = performance.now();
  });

  document.addEventListener("htmx:afterOnLoad", ({ detail }) => {
    if (!before) return;
    const was = before;
    before = undefined;
    const refusal = byId("refusal");
    // A prompt may take several moves to answer, each with its own question.
    const asked = sync().prompt !== was.prompt || ((isMove(detail) || !sync().prompt) && sync().ask !== was.ask);
    if (isMove(detail) && !refusal) byId("catch-up")?.remove();
    if (detail.requestConfig.path.endsWith("/say/") && !refusal) resetChat();
    placeFocus(was.focused, asked);
    refusal?.scrollIntoView({ block: "nearest" });
    const messages = [...root.querySelectorAll("#chat li")].filter((line) => !was.messages.has(line.id));
    if (messages.length) showLastMessage();
    const lines = [...root.querySelectorAll("#log > li")].filter((line) => line.dataset.n > was.move).reverse();
    for (const line of lines) line.classList.add("new");
    const hinted = hint() !== was.hint || detail.requestConfig.path.endsWith("/hint/");
    if (hinted) byId("hint")?.scrollIntoView({ block: "nearest" });
    const said = [
      refusal,
      ...lines.flatMap((line) => [...line.querySelectorAll("p")]),
      ...messages.filter((line) => !("own" in line.dataset)).map((line) => line.querySelector("p")),
      ...root.querySelectorAll("[data-announce]"),
      hinted ? byId("hint-words") : null,
    ].map((element) => element?.textContent.trim());
    table.say([...said, (asked || refusal) && sync().ask]);
    root.dispatchEvent(new CustomEvent("table:updated"));
  });

  function placeFocus(focused, asked) {
    if (isTyping(document.activeElement) || root.querySelector("dialog[open]")) return;
    const decision = root.querySelector("[data-decision]");
    const lost = focused !== document.body && document.activeElement === document.body;
    if (asked && decision) decision.focus();
    else if (lost) (byId(focused.id) ?? decision ?? byId("board")).focus({ preventScroll: true });
  }

  // A new stamp, so that saying the same thing again is not taken for a double click.
  function resetChat() {
    const { text, stamp } = byId("chat-form").elements;
    text.value = "";
    stamp.value += "+";
  }

  function showLastMessage() {
    byId("chat-lines")?.scrollTo(0, byId("chat-lines").scrollHeight);
  }

  showLastMessage();
  const catchUp = root.querySelector("#catch-up ol");
  catchUp?.scrollTo(0, catchUp.scrollHeight);
  table.isTyping = isTyping;
})();
