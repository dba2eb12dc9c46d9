"""Normalized keys for comparing names, so that different spellings of one name match."""

import unicodedata
from functools import lru_cache

from accounts import text
from jaliz_site.wording import latin_digits

LONGEST_TYPED = 256
"""Longer than any name, however it is typed. Unicode normalisation is quadratic, so nothing longer is normalised."""

APOSTROPHES = "'’"

_SAME_LETTERS = str.maketrans({"ي": "ی", "ى": "ی", "ك": "ک", "ھ": "ه", "ہ": "ه", "ە": "ه"})
# In everyday writing a hamza or madda is left off its letter, and a final ة is written ه.
_EVERYDAY_LETTERS = str.maketrans("أإآٱؤئةۀ", "ااااویهه", APOSTROPHES)
_TATWEEL = "\u0640"


def key(name: str) -> str:
    """The name without what readers overlook or keyboards disagree on.

    That is: case, Arabic against Persian letters and digits, vowel marks, spaces and invisible characters.
    """
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text.clean(name[:LONGEST_TYPED])).casefold())
    return "".join(char for char in latin_digits(folded).translate(_SAME_LETTERS) if _tells_apart(char))


def everyday_key(name: str) -> str:
    """`key`, also without the differences between a careful and an everyday spelling, such as أحمد and احمد,
    or O’Neil and ONeil.

    Older accounts may share one, so it finds a player only where `key` finds none.
    """
    return key(name).translate(_EVERYDAY_LETTERS)


def look_alike_key(name: str) -> str:
    """`everyday_key`, also without the differences between characters that Unicode lists as confusable.

    A capital and its small letter may have different look-alikes, so they are replaced before and after folding case.
    """
    plain = "".join(map(_prototype, everyday_key("".join(map(_prototype, name[:LONGEST_TYPED])))))
    return plain.casefold()


@lru_cache(maxsize=4096)
def _prototype(char: str) -> str:
    """The canonical character for this one's group of homoglyphs, as in Unicode's confusables.txt."""
    # That list would make پ and ث one letter, and so پریا and ثریا one name. `key` deals with this script.
    if "ARABIC" in unicodedata.name(char, "") or len(alike := _look_alikes(char)) != 1 or len(alike[0]) != 1:
        return char
    return alike[0] if len(_look_alikes(alike[0])) > 1 else min(char, alike[0])


def _look_alikes(char: str) -> list[str]:
    """The library lists all of a prototype's look-alikes, and for any other character only its prototype."""
    from confusable_homoglyphs import confusables  # Its tables take 13 MB, and only a new name needs them.

    found = confusables.is_confusable(char, greedy=True)
    return [each["c"] for each in found[0]["homoglyphs"]] if found else []


def _tells_apart(char: str) -> bool:
    if char.isspace() or char in text.JOINERS or char == _TATWEEL:
        return False
    is_mark = unicodedata.category(char) == "Mn"
    return not (is_mark and ("ARABIC" in unicodedata.name(char, "") or "VARIATION" in unicodedata.name(char, "")))
