"""Rules for all style sheets and scripts: they work on iOS 15 and Chrome 100, and their colours are tokens."""

import re

import pytest

from tests.services.environment import ROOT

TOO_NEW = {
    ".css": {
        ":has()": r":has\(",
        "container queries": r"@container|\bcontainer(-type|-name)?:|\d(cq[whib]|cqmin|cqmax)\b",
        "range media queries": r"@media[^{]*[<>]",
        "newer colour functions": r"\b(color-mix|light-dark|oklch|oklab)\(",
        "nesting": r"(?m)^\s*&|\s&[\s.:]",
        "individual transforms": r"(?<![\w-])(translate|rotate|scale):",
        "newer at-rules": r"@(layer|property|scope|starting-style)\b",
        "newer selectors": r":(dir\(|user-valid|user-invalid|popover-open|modal)|:nth-[a-z-]+\([^)]* of ",
        "subgrid or overflow: clip": r"\bsubgrid\b|overflow[a-z-]*: clip",
        "a viewport unit with no fallback": r"(?<!vh;\n)^\s*[a-z][a-z-]*:[^;]*\d[dsl]v[hw]",
        "a mask with no prefix": r"(?s)\{(?:(?!-webkit-mask)[^{}])*\smask(-image)?:",
    },
    ".js": {
        "newer methods": r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|checkVisibility|showPopover)\(",
        "requestSubmit": r"\.requestSubmit\(",
        "newer statics": r"Object\.(hasOwn|groupBy)|AbortSignal\.(timeout|any)\(|withResolvers|randomUUID",
        "newer globals": r"structuredClone|requestIdleCallback|BroadcastChannel",
        "lookbehind": r"\(\?<[=!]",
        ":has()": r":has\(",
    },
}
COLOUR = re.compile(r"(?m)^\s*(?!--)[a-z-]+:[^;{]*(#[0-9a-f]{3,8}\b|\b(rgb|hsl)a?\()[^;{]*;")
FILES = [path for path in ROOT.glob("*/static/**/*") if path.suffix in TOO_NEW and "vendor" not in path.parts]


def too_new(text, suffix):
    """What is inside `@supports` is a nicety that an older browser does without."""
    text = re.sub(r"(?ms)^@supports .*?^}", "", text)
    return [name for name, pattern in TOO_NEW[suffix].items() if re.search(pattern, text, re.MULTILINE)]


def test_no_style_sheet_or_script_needs_a_browser_newer_than_ios_15_or_chrome_100():
    assert len(FILES) > 40
    found = {str(path.relative_to(ROOT)): too_new(path.read_text(), path.suffix) for path in FILES}
    assert {name: features for name, features in found.items() if features} == {}


@pytest.mark.parametrize(
    ("css", "is_too_new"),
    [
        ("a:has(b) {}", True),
        ("@supports selector(:has(a)) {\n  a:has(b) {}\n}", False),
        ("@media (width < 3rem) {}", True),
        ("a {\n  scale: 2;\n}", True),
        ("a {\n  height: 100dvh;\n}", True),
        ("a {\n  height: 100vh;\n  height: 100dvh;\n}", False),
        ("a {\n  transform: scale(2);\n}", False),
    ],
)
def test_the_check_tells_new_css_from_old(css, is_too_new):
    assert bool(too_new(css, ".css")) == is_too_new


def test_a_colour_is_written_only_in_a_custom_property():
    assert COLOUR.search("a {\n  border: 1px solid #fff;\n}")
    assert [str(path) for path in FILES if path.suffix == ".css" and COLOUR.search(path.read_text())] == []
