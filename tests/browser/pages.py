"""What must hold of every page, as assertions on a Playwright page."""

import re

from axe_playwright_python.base import AXE_SCRIPT

PHONE, DESKTOP = 360, 1280
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

_DESCRIBE = "const describe = (element) => element.outerHTML.replace(/\\s+/g, ' ').slice(0, 140);"

_SMALL_TARGETS = """() => {
  DESCRIBE
  const isLarge = (element) => {
    const box = element.getBoundingClientRect();
    return box.width >= 43.5 && box.height >= 43.5;
  };
  // WCAG exempts a link inside a sentence.
  const isInSentence = (element) => getComputedStyle(element).display === "inline"
    && element.closest("p, li, dd, td, label, .help, .note")?.innerText.trim().length > element.innerText.trim().length;
  return [...document.querySelectorAll("a[href], button, input, select, textarea, summary, [role=button]")]
    .filter((element) => element.checkVisibility({ visibilityProperty: true }))
    .filter((element) => !element.closest(".visually-hidden:not(input)"))
    .filter((element) => ![element, ...(element.labels ?? [])].some(isLarge) && !isInSentence(element))
    .map(describe);
}""".replace("DESCRIBE", _DESCRIBE)

_OVERFLOWING = """() => {
  DESCRIBE
  const { scrollWidth, clientWidth } = document.documentElement;
  const shown = [...document.body.querySelectorAll("*")].filter((element) => element.checkVisibility());
  const scrollers = shown.filter((element) => /auto|scroll/.test(getComputedStyle(element).overflowX)
    && element.scrollWidth > element.clientWidth + 1 && !element.matches("textarea"));
  if (scrollWidth <= clientWidth) return scrollers.map(describe);
  const outside = shown.filter((element) => {
    const box = element.getBoundingClientRect();
    return box.right > clientWidth + 1 || box.left < -1;
  });
  return [`${scrollWidth} px in ${clientWidth}`, ...outside.slice(0, 5).map(describe)];
}""".replace("DESCRIBE", _DESCRIBE)

_WORDS = """() => {
  const page = document.body.cloneNode(true);
  // While scripts run, a noscript element holds its markup as text.
  page.querySelectorAll("noscript").forEach((element) => {
    element.replaceWith(...new DOMParser().parseFromString(element.textContent, "text/html").body.childNodes);
  });
  page.querySelectorAll("script, style, code, kbd, [translate=no], [lang]").forEach((element) => element.remove());
  const words = [document.title];
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) words.push(walker.currentNode.data);
  for (const name of ["aria-label", "aria-description", "alt", "title", "placeholder"])
    page.querySelectorAll(`[${name}]`).forEach((element) => words.push(element.getAttribute(name)));
  return words;
}"""


def record_errors(context, errors):
    """Add a browser's script errors and policy breaches to `errors`. A refused or failed request is not one."""
    failed_request = re.compile(
        r"Failed to load resource|htmx:(sendError|afterRequest|sendAbort)|Response Status Error"
    )

    def on_console(message):
        if message.type == "error" and not failed_request.match(message.text):
            errors.append(f"console: {message.text}")

    context.on("console", on_console)
    context.on("weberror", lambda failure: errors.append(f"script: {failure.error}"))


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    options = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "preload": False}
    violations = page.evaluate("async (options) => (await axe.run(document, options)).violations", options)
    found = [
        f"{violation['id']}: {node['html'][:160]}\n  {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not found, "\n".join([page.url, *found])


def assert_nothing_sideways(page):
    found = page.evaluate(_OVERFLOWING)
    assert not found, "\n".join([f"{page.url} scrolls sideways:", *found])


def assert_large_targets(page):
    found = page.evaluate(_SMALL_TARGETS)
    assert not found, "\n".join([f"{page.url} has targets under 44 px:", *found])


def assert_no_english(page, allowed=()):
    """Names in isolates, keys, addresses and elements with their own `lang` or `translate="no"` may be Latin."""
    exempt = re.compile("|".join(["\u2068[^\u2069]*\u2069", r"\S+@\S+", r"https?://\S+", *map(re.escape, allowed)]))
    found = {text.strip() for text in page.evaluate(_WORDS) if re.search("[A-Za-z]{2}", exempt.sub("", text))}
    assert not found, "\n".join([f"{page.url} has English in it:", *sorted(found)])


def assert_sound(page, allowed=()):
    """All of the above; the check for English only where the page is in another language."""
    assert_nothing_sideways(page)
    assert_large_targets(page)
    assert_accessible(page)
    if page.locator("html").get_attribute("lang") != "en":
        assert_no_english(page, allowed)


def plain(text):
    """Text without the invisible isolates around names and signed numbers."""
    return re.sub("[\u2066-\u2069\u200e\u200f]", "", text)
