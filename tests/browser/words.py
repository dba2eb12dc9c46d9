"""The words that a player can see without scrolling."""

_IN_SIGHT = """() => {
  const words = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const isClipped = (element) => {
    for (; element; element = element.parentElement) {
      const style = getComputedStyle(element);
      if (style.clipPath !== "none" || style.visibility === "hidden" || style.opacity === "0") return true;
    }
    return false;
  };
  const dock = document.getElementById("dock");
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (isClipped(node.parentElement) || !node.parentElement.checkVisibility()) continue;
    const bottom = dock && !dock.contains(node) ? Math.min(innerHeight, dock.getBoundingClientRect().top) : innerHeight;
    for (const word of node.data.matchAll(/\\S*\\p{L}\\S*/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const box = range.getBoundingClientRect();
      const isAcross = box.width && box.right > 0 && box.left < innerWidth;
      if (isAcross && box.bottom > 0 && box.top < bottom) words.push(word[0]);
    }
  }
  return words;
}"""


def words_in_sight(page):
    """Each run of characters with a letter in it, so names count and numbers do not. Half a word in sight counts."""
    return page.evaluate(_IN_SIGHT)
