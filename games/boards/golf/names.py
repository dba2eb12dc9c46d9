"""The names of Golf's cards, places and lines."""

from typing import Final

from django.utils.translation import gettext, pgettext, pgettext_lazy

from games.rules.golf.cards import JOKER
from games.rules.golf.scoring import Direction, Line, Shape
from jaliz_site import wording

_NAMES: Final = {
    "A": pgettext_lazy("playing card", "ace"),
    "J": pgettext_lazy("playing card", "jack"),
    "Q": pgettext_lazy("playing card", "queen"),
    "K": pgettext_lazy("playing card", "king"),
    JOKER: pgettext_lazy("playing card", "joker"),
}
_ONE_OF: Final = {
    "A": pgettext_lazy("playing card", "an ace"),
    "J": pgettext_lazy("playing card", "a jack"),
    "Q": pgettext_lazy("playing card", "a queen"),
    "K": pgettext_lazy("playing card", "a king"),
    JOKER: pgettext_lazy("playing card", "a joker"),
}


def rank(card: str) -> str:
    """The bare name: "queen", "8"."""
    return str(_NAMES[card]) if card in _NAMES else wording.number(int(card))


def a_card(card: str) -> str:
    """The name as it stands in a sentence: "a queen", "an 8"."""
    if card in _ONE_OF:
        return str(_ONE_OF[card])
    phrase = pgettext("playing card", "an %(number)s") if card == "8" else pgettext("playing card", "a %(number)s")
    return phrase % {"number": rank(card)}


def place(row: int, column: int) -> dict[str, str]:
    """The placeholders `row` and `column`."""
    return {"row": wording.number(row), "column": wording.number(column)}


def line(found: Line) -> str:
    if found.direction is Direction.ROW:
        name = gettext("row %(number)s")
    elif found.direction is Direction.COLUMN:
        name = gettext("column %(number)s")
    else:
        name = gettext("the diagonal from row 1, column %(number)s")
    return name % {"number": wording.number(found.number)}


def size(shape: Shape) -> str:
    # The multiplication sign would swap its numbers over in a right-to-left sentence, so the words are spelt out.
    return gettext("%(cards)s cards: %(rows)s rows of %(columns)s") % {
        "cards": wording.number(shape.rows * shape.columns),
        "rows": wording.number(shape.rows),
        "columns": wording.number(shape.columns),
    }
