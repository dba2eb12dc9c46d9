"""The normal bot's rules of thumb for what a farm, a hand and a purchase are worth, in coins."""

from collections.abc import Container
from functools import cache, cached_property, lru_cache
from typing import Final, NamedTuple

from msgspec.structs import replace

from games.policies.jaliz.sowing import Sowing, sowings
from games.rules.jaliz import CROPS, View
from games.rules.jaliz.anytime import why_not_buy
from games.rules.jaliz.crops import Cards, without
from games.rules.jaliz.fields import Field, Fields
from games.rules.jaliz.public import Farm, Item, Phase

HOPE: Final = 0.8
"""How much of its share of the next coin to credit to a card that earns nothing yet."""
CARD_IN_FIELD: Final = 0.1
EMPTY_FIELD: Final = 0.3
CARD_THAT_FITS: Final = 0.2
"""A card in the hand whose crop is growing."""
LOOSE_CARD: Final = 1.0
"""Any other card in the hand, divided by its crop's number."""


class Planting(NamedTuple):
    """A way to plant cards, and its value."""

    value: float
    """The coins of its harvests, and the worth of the fields and the hand that it leaves."""
    sowing: Sowing


@cache
def promise(field: Field) -> float:
    """The value of a field: what it pays now, and part of the way to its next coin."""
    worth = field.worth
    if field.crop is None:
        return EMPTY_FIELD
    if worth.to_next is None or worth.next_coins is None:
        return worth.coins + EMPTY_FIELD
    part = worth.wasted / (worth.wasted + worth.to_next)
    return worth.coins + HOPE * part * (worth.next_coins - worth.coins) + CARD_IN_FIELD * field.cards


def card_in_hand(growing: Container[str | None], card: str) -> float:
    return CARD_THAT_FITS if card in growing else LOOSE_CARD / CROPS[card].number


@lru_cache(maxsize=1024)
def _held(growing: frozenset[str | None], hand: Cards) -> float:
    return sum(card_in_hand(growing, card) for card in hand)


def keenness(farm: Farm, *cards: str) -> float:
    """The value of these cards to a farm, judged by what all can see."""
    best = max(way.coins + sum(map(promise, way.fields)) for way in sowings(farm.fields, cards))
    return best - sum(map(promise, farm.fields))


class Evaluator:
    """Values one position for one seat, by rules of thumb. The strong bot uses the subclass `Forecast`."""

    margin = 0.05
    """The least gain worth a deal."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.seat = view.me.seat
        self.fields, self.hand = view.fields, view.hand
        self.rounds_left = view.ending.rounds_left
        self.token = float(view.options.numbers.token_points)

    def worth(self, fields: Fields, hand: Cards) -> float:
        """The value of these fields and this hand, in coins."""
        if self.view.phase is Phase.FINAL:
            return sum(field.worth.coins for field in fields)
        return sum(map(promise, fields)) + _held(frozenset(field.crop for field in fields), hand)

    @cached_property
    def now(self) -> float:
        return self.worth(self.fields, self.hand)

    def worth_with(self, index: int, field: Field, hand: Cards | None = None) -> float:
        """The worth if one field were otherwise."""
        return self.worth((*self.fields[:index], field, *self.fields[index + 1 :]), self.hand if hand is None else hand)

    def rival_gain(self, seat: int, gets: Cards, pays: Cards = (), tokens: int = 0) -> float:
        """How much to subtract for what a deal gives the other side. The normal bot subtracts nothing."""
        return 0.0

    def planting(self, cards: Cards, fields: Fields | None = None, hand: Cards | None = None) -> Planting:
        """The best way to plant cards that are not, or no longer, in the hand."""
        hand = self.hand if hand is None else hand
        ways = sowings(self.fields if fields is None else fields, cards)
        values = [way.coins + self.worth(way.fields, hand) for way in ways]
        best = max(values)
        return Planting(best, ways[values.index(best)])

    def buying(self, cards: Cards, payment: Cards = ()) -> Planting:
        """As `planting`, with the value as a gain over doing nothing."""
        value, sowing = self.planting(cards, hand=without(self.hand, payment))
        return Planting(value - self.now, sowing)

    def may_buy(self, item: Item) -> bool:
        return why_not_buy(self.view, self.seat, item) is None

    def field_to_fertilize(self) -> int:
        bare = [index for index, field in enumerate(self.fields) if not field.fertilizer]
        return max(bare, key=lambda index: self.worth_with(index, replace(self.fields[index], fertilizer=True)))

    def purchase(self) -> Item | None:
        """What to buy now: the third field first, and the rest only while there is time to earn it back."""
        view, settled = self.view, self.view.me.third_field
        wishes = {
            Item.THIRD_FIELD: self.rounds_left >= 3,
            Item.SEEDS: self.rounds_left >= 2 and view.phase is Phase.PLANT and len(self.hand) <= 2,
            Item.TRACTOR: settled and self.rounds_left >= 4 and len(self.hand) >= 6,
            Item.FERTILIZER: settled and self.rounds_left >= 6,
        }
        return next((item for item, wished in wishes.items() if wished and self.may_buy(item)), None)
