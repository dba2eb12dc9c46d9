"""Reading a whole number from typed text. It needs no Django, so the launcher uses it too."""

MOST_DIGITS = 18
"""Any such number fits a database's largest integer."""
LONGEST_TYPED = 100
"""With spaces and direction marks."""

_INVISIBLE = dict.fromkeys([0x061C, *range(0x200C, 0x2010), *range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def without_marks(typed: str) -> str:
    """The text without the spaces around it, and the direction marks that come along when it is copied."""
    return typed.translate(_INVISIBLE).strip()


def whole_number(typed: object, *, most: int = 10**MOST_DIGITS) -> int | None:
    """A number from 0 to `most`, in Latin, Persian or Arabic digits. Anything else gives None."""
    digits = without_marks(text) if len(text := str(typed)) <= LONGEST_TYPED else ""
    return int(digits) if digits.isdecimal() and len(digits) <= MOST_DIGITS and int(digits) <= most else None
