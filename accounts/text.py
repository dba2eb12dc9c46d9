"""What people type, made safe to store and to show beside other text."""

import re
import unicodedata

# Persian spelling needs the non-joiner, and emoji need the joiner. Neither can reorder text.
JOINERS = "\u200c\u200d"
# Letters and symbols by category, yet they draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\u034f\u17b4\u17b5"
_MOST_MARKS_ON_A_LETTER = 4


def clean(text: str, *, lines: bool = False) -> str:
    """Drop controls, direction overrides and other invisible characters, and tidy the spaces.

    Line breaks become spaces unless `lines` is set. Text with nothing to see comes back empty.
    Check the length first: this takes a second for each megabyte.
    """
    rows = [" ".join(_visible(row).split()) for row in text.splitlines()]
    tidy = re.sub(r"\n{3,}", "\n\n", "\n".join(rows)) if lines else " ".join(filter(None, rows))
    return unicodedata.normalize("NFC", tidy.strip(JOINERS + " \n"))


def _visible(row: str) -> str:
    kept = []
    marks = 0
    for char in row:
        category = unicodedata.category(char)
        if char in _BLANKS or (category in ("Cc", "Cf", "Cs") and char not in JOINERS and not char.isspace()):
            continue
        # A tower of combining marks would draw over the lines around it.
        marks = marks + 1 if category in ("Mn", "Me") or unicodedata.combining(char) else 0
        if marks <= _MOST_MARKS_ON_A_LETTER:
            kept.append(char)
    return "".join(kept)
