"""The check that a table fits a small phone's screen. A board marks its parts with `data-part`."""

from tests.browser.pages import plain

SMALL_PHONE = {"width": 360, "height": 640, "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}

_PARTS = """() => [...document.querySelectorAll("#board [data-part]")]
.filter((part) => part.checkVisibility()).map((part) => {
  const box = part.getBoundingClientRect();
  const isReached = ([x, y]) => part.contains(document.elementFromPoint(x, y));
  const [x, inset] = [box.left + box.width / 2, Math.min(6, box.height / 2)];
  return {
    kinds: part.dataset.part.split(" "),
    words: part.innerText,
    isInSight: box.left >= -1 && box.right <= innerWidth + 1 && box.top >= -1 && box.bottom <= innerHeight + 1
      && [[x, box.top + inset], [x, box.bottom - inset]].every(isReached),
  };
})"""

_SMALL_TEXT = """() => {
  const found = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode;
    const size = parseFloat(getComputedStyle(element).fontSize);
    const isShown = element.checkVisibility({ visibilityProperty: true }) && !element.closest(".visually-hidden");
    if (data.trim() && isShown && size < 12) found.push(`${size} px: ${data.trim()}`);
  }
  return found;
}"""


def faults(page, opponents, kinds):
    """What is wrong with the screen, given the opponents' names and the kinds of part that it must show."""
    parts, found = page.evaluate(_PARTS), page.evaluate(_SMALL_TEXT)
    if page.evaluate("scrollY"):
        found.append("the page has scrolled")
    for kind in kinds:
        in_sight = [part["isInSight"] for part in parts if kind in part["kinds"]]
        if not (any(in_sight) if kind == "answer" else in_sight and all(in_sight)):
            found.append(f"{kind} is not in sight")
    shown = [plain(part["words"]) for part in parts if "opponent" in part["kinds"] and part["isInSight"]]
    return found + [f"{name} is not in sight" for name in opponents if not any(name in words for words in shown)]
