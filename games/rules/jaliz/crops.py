"""The thirteen crops and what they pay, as printed on the cards."""

from collections.abc import Iterable, Sequence
from typing import Final

from games.rules.contract import Record

Cards = tuple[str, ...]
"""Crop ids, one for each card."""


class Crop(Record, frozen=True):
    id: str
    number: int
    """How many of its cards exist. A higher number is a cheaper crop."""
    steps: tuple[tuple[int, int], ...]
    """(the fewest cards, the coins that they pay), rising."""


def _crop(id: str, number: int, *fewest: int | None) -> tuple[str, Crop]:
    return id, Crop(id, number, tuple((cards, coins) for coins, cards in enumerate(fewest, 1) if cards))


CROPS: Final = dict(
    [
        _crop("chili", 6, 2, None, 4, None),
        _crop("pea", 7, 2, 3, 5, None),
        _crop("eggplant", 8, 2, 4, 5, None),
        _crop("tomato", 9, 2, 4, None, 6),
        _crop("watermelon", 10, 3, 4, 5, 7),
        _crop("melon", 11, 3, 5, 6, 7),
        _crop("pumpkin", 12, 3, 5, 6, 8),
        _crop("turnip", 13, 3, 5, 7, 8),
        _crop("carrot", 14, 4, 5, 7, 8),
        _crop("bean", 15, 4, 6, 7, 8),
        _crop("onion", 16, 4, 6, 7, 9),
        _crop("potato", 17, 4, 6, 8, 9),
        _crop("cucumber", 18, 4, 6, 8, 10),
    ]
)

_number_of: Final = {crop.id: crop.number for crop in CROPS.values()}.__getitem__


def harvest_value(
    crop: str, cards: int, *, fertilizer: bool = False, rain: bool = False, breeding: bool = False
) -> int:
    """The coins that a field of this many real cards pays."""
    if crop not in CROPS:
        raise ValueError(f"{crop!r} is not a crop; the crops are {', '.join(CROPS)}")
    if cards < 0:
        raise ValueError(f"a field cannot hold {cards} cards")
    counted = cards + 1 if (fertilizer or rain) and cards >= 2 else cards
    coins = max((pay for fewest, pay in CROPS[crop].steps if counted >= fewest), default=0)
    return min(cards, coins + 1 if breeding else coins)


def in_order(cards: Iterable[str]) -> Cards:
    """The cards sorted, rarest first. Hands and the burnt pile are kept so, which hides the order of arrival."""
    return tuple(sorted(cards, key=_number_of))


def kinds(cards: Iterable[str]) -> Cards:
    """The different crops among the cards, in order of first appearance."""
    return tuple(dict.fromkeys(cards))


def holds(have: Sequence[object], wanted: Sequence[object]) -> bool:
    """Multiset inclusion: whether `have` contains all of `wanted`, counting duplicates."""
    if len(wanted) < 2:
        return not wanted or wanted[0] in have
    return len(wanted) <= len(have) and all(wanted.count(one) <= have.count(one) for one in wanted)


def less(have: Cards, taken: Iterable[str]) -> Cards:
    """Multiset difference: `have` minus `taken`, which may hold cards that `have` lacks."""
    left = list(have)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)


def common(some: Cards, others: Cards) -> Cards:
    """Multiset intersection."""
    return without(some, less(some, others))


def without(have: Cards, taken: Iterable[str]) -> Cards:
    left = list(have)
    for card in taken:
        left.remove(card)
    return tuple(left)
