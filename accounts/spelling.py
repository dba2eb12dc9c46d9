"""The keys by which two spellings of a name are found to be the same."""

import unicodedata

from accounts import text
from jaliz_site.wording import latin_digits

_SAME_LETTERS = str.maketrans({"ي": "ی", "ى": "ی", "ك": "ک", "ھ": "ه", "ہ": "ه", "ە": "ه"})
# In everyday writing a hamza or madda is left off its letter, and a final ة is written ه.
_EVERYDAY_LETTERS = str.maketrans("أإآٱؤئةۀ", "ااااویهه")
_TATWEEL = "\u0640"


def key(name: str) -> str:
    """The name without what readers overlook or keyboards disagree on.

    That is: case, Arabic against Persian letters and digits, vowel marks, spaces and invisible characters.
    """
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text.clean(name)).casefold())
    return "".join(char for char in latin_digits(folded).translate(_SAME_LETTERS) if _tells_apart(char))


def everyday_key(name: str) -> str:
    """`key`, also without the differences between a careful and an everyday spelling, such as أحمد and احمد.

    Older accounts may share one, so it finds a player only where `key` finds none.
    """
    return key(name).translate(_EVERYDAY_LETTERS)


def _tells_apart(char: str) -> bool:
    if char.isspace() or char in text.JOINERS or char == _TATWEEL:
        return False
    is_mark = unicodedata.category(char) == "Mn"
    return not (is_mark and ("ARABIC" in unicodedata.name(char, "") or "VARIATION" in unicodedata.name(char, "")))
