"""The normal bot's rules of thumb for what a farm, a hand and a purchase are worth, in coins."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import cache, cached_property, lru_cache
from math import inf
from typing import Final

from msgspec.structs import replace

from games.bots.jaliz.sowing import Sowing, sow, sowings
from games.rules.contract import Record
from games.rules.jaliz import CROPS, View
from games.rules.jaliz.anytime import why_not_buy
from games.rules.jaliz.crops import Cards, without
from games.rules.jaliz.fields import Field, Fields, Plan
from games.rules.jaliz.public import Farm, Item, Phase

HOPE: Final = 0.8
"""The discount on a field's progress towards its next coin."""
CARD_IN_FIELD: Final = 0.1
EMPTY_FIELD: Final = 0.3
CARD_THAT_FITS: Final = 0.2
"""A card in the hand whose crop is growing."""
LOOSE_CARD: Final = 1.0
"""Any other card in the hand, divided by its crop's number."""
FERTILIZED: Final = 0.01
"""Enough to make a new crop prefer the fertilized one of two like fields."""

_LOOSE: Final = {crop.id: LOOSE_CARD / crop.number for crop in CROPS.values()}
_FITTING: Final = {None: 0.0} | {crop: CARD_THAT_FITS - loose for crop, loose in _LOOSE.items()}
"""What a card in the hand gains when its crop is growing."""


class Planting(Record, frozen=True):
    """A way to plant cards, and its value."""

    value: float
    """The coins of its harvests, and the worth of the fields and the hand that it leaves."""
    sowing: Sowing


@cache
def promise(field: Field) -> float:
    """A field's heuristic value: what it pays now, plus partial credit for progress towards its next coin."""
    worth = field.worth
    if field.crop is None:
        return EMPTY_FIELD
    if worth.to_next is None or worth.next_coins is None:
        return worth.coins + EMPTY_FIELD
    part = worth.wasted / (worth.wasted + worth.to_next)
    return worth.coins + HOPE * part * (worth.next_coins - worth.coins) + CARD_IN_FIELD * field.cards


@cache
def _harvest_loss(field: Field) -> float:
    """What is lost by giving a field to another crop, apart from the cards in the hand that fit it."""
    return promise(field) - field.worth.coins - FERTILIZED * field.fertilizer


def card_in_hand(growing: Container[str | None], card: str) -> float:
    return CARD_THAT_FITS if card in growing else _LOOSE[card]


@lru_cache(maxsize=4096)
def keenness_of(fields: Fields, cards: Cards) -> float:
    """The marginal value of these cards to these fields, if planted in the best way."""
    best = max(way.coins + sum(map(promise, way.fields)) for way in sowings(fields, cards))
    return best - sum(map(promise, fields))


def keenness(farm: Farm, *cards: str) -> float:
    """The marginal value of these cards to a farm, from public information only."""
    return keenness_of(farm.fields, cards)


@lru_cache(maxsize=256)
def _loose_worth(hand: Cards) -> float:
    return sum(map(_LOOSE.__getitem__, hand))


def _worth(fields: Fields, hand: Cards) -> float:
    total, counted = _loose_worth(hand), []
    for field in fields:
        total += promise(field)
        if field.crop in hand and field.crop not in counted:
            total += _FITTING[field.crop] * hand.count(field.crop)
            counted.append(field.crop)
    return total


def _cheapest(fields: Sequence[Field], hand: Cards) -> int:
    """The field in which a new crop costs least."""
    cheapest, least = 0, inf
    for index, field in enumerate(fields):
        loss = _harvest_loss(field) + _FITTING[field.crop] * hand.count(field.crop)
        if loss < least and not field.frozen:
            cheapest, least = index, loss
    return cheapest


@lru_cache(maxsize=256)
def _plant_by_rules_of_thumb(fields: Fields, cards: Cards, hand: Cards) -> Planting:
    """The planting in which growing crops go to their own fields, and then each new crop to the cheapest field.

    The least promising new crop goes first, since the next may then take its place at little cost.
    It is cached, since a seller weighs the same plantings again after each offer.
    """
    growing = [None if field.frozen else field.crop for field in fields]
    now, coins = list(fields), 0
    plan: Plan = ()
    lots: Sequence[tuple[str, int]] = _lots(cards)
    if len(lots) > 1:
        lots = sorted(lots, key=lambda lot: -inf if lot[0] in growing else _start(lot[0], lot[1], hand))
    for crop, count in lots:
        index = growing.index(crop) if crop in growing else _cheapest(now, hand)
        placements, now[index], earned = sow(now[index], index, crop, count)
        plan, coins = plan + placements, coins + earned
    sown = tuple(now)
    return Planting(coins + _worth(sown, hand), Sowing(plan, sown, coins))


def _start(crop: str, cards: int, hand: Cards) -> float:
    """The heuristic value of a new field of the crop, counting matching cards in the hand."""
    return promise(Field(crop, cards)) + _FITTING[crop] * hand.count(crop)


@lru_cache(maxsize=4096)
def _lots(cards: Cards) -> tuple[tuple[str, int], ...]:
    """Each crop among the cards, and how many there are of it."""
    return tuple(Counter(cards).items())


def growth(fields: Fields, hand: Cards, crops: Cards) -> dict[str, float]:
    """The marginal value of one more card, for each crop that can be planted without a harvest."""
    free = {field.crop: field for field in reversed(fields) if not field.frozen}
    gains = {}
    for crop in crops:
        if field := free.get(crop):
            if field.worth.to_next:
                gains[crop] = _added(field, crop)
        elif field := free.get(None):
            gains[crop] = _added(field, crop) + _FITTING[crop] * hand.count(crop)
    return gains


@cache
def _added(field: Field, crop: str) -> float:
    return promise(field.sown(crop)) - promise(field)


class Evaluator:
    """Values one position for one seat, by rules of thumb. The strong bot uses the subclass `Forecast`."""

    margin = 0.05
    """The least gain worth a deal."""
    worth_wanting = 0.25
    """The least gain for which orders bid. Less would fill an empty field with a crop that has no future."""
    haggles_with_bots = False
    """Whether to counter every offer of a bot's that falls short, however small the hope."""

    def __init__(self, view: View) -> None:
        self.view = view
        me = view.me
        self.seat, self.fields, self.hand = me.seat, me.fields, view.hand
        self.final = self.tries_every_way = view.phase is Phase.FINAL
        """Until the final planting, the rules of thumb leave one way to plant any cards."""
        self.token = float(view.options.numbers.token_points)

    def worth(self, fields: Fields, hand: Cards) -> float:
        """The value of these fields and this hand, in coins."""
        return sum(field.worth.coins for field in fields) if self.final else _worth(fields, hand)

    @cached_property
    def now(self) -> float:
        return self.worth(self.fields, self.hand)

    def worth_with(self, index: int, field: Field, hand: Cards | None = None) -> float:
        """`worth`, with the field at `index` replaced by `field`."""
        return self.worth((*self.fields[:index], field, *self.fields[index + 1 :]), self.hand if hand is None else hand)

    def rival_gain(self, seat: int, gets: Cards, pays: Cards = (), tokens: int = 0) -> float:
        """How much to subtract for what a deal gives the other side. The normal bot subtracts nothing."""
        return 0.0

    def ways(self, fields: Fields, cards: Cards, hand: Cards) -> Sequence[Sowing]:
        """The candidate plantings of these cards: all of them, or only the heuristic one."""
        if self.tries_every_way:
            return sowings(fields, cards)
        return (_plant_by_rules_of_thumb(fields, cards, hand).sowing,)

    def planting(self, cards: Cards, fields: Fields | None = None, hand: Cards | None = None) -> Planting:
        """The best way to plant cards that are not, or no longer, in the hand."""
        fields, hand = self.fields if fields is None else fields, self.hand if hand is None else hand
        if self.tries_every_way:
            ways = sowings(fields, cards)
            values = [way.coins + self.worth(way.fields, hand) for way in ways]
            return Planting(max(values), ways[values.index(max(values))])
        return _plant_by_rules_of_thumb(fields, cards, hand)

    def buying(self, cards: Cards, payment: Cards = ()) -> Planting:
        """As `planting`, with the value as a gain over doing nothing."""
        best = self.planting(cards, hand=without(self.hand, payment))
        return Planting(best.value - self.now, best.sowing)

    def may_buy(self, item: Item) -> bool:
        return why_not_buy(self.view, self.seat, item) is None

    def field_to_fertilize(self) -> int:
        bare = [index for index, field in enumerate(self.fields) if not field.fertilizer]
        return max(bare, key=lambda index: self.worth_with(index, replace(self.fields[index], fertilizer=True)))

    def purchase(self) -> Item | None:
        """What to buy now: the third field first, and the rest only while there is time to earn it back."""
        view, me = self.view, self.view.me
        if not me.purse and view.options.numbers.third_field_price:
            return None
        settled = me.third_field
        if not settled and self.may_buy(Item.THIRD_FIELD) and self._lasts(3):
            return Item.THIRD_FIELD
        if self.wants_seeds() and self.may_buy(Item.SEEDS) and self._lasts(2):
            return Item.SEEDS
        if settled and len(self.hand) >= 6 and self.may_buy(Item.TRACTOR) and self._lasts(4):
            return Item.TRACTOR
        if settled and self.may_buy(Item.FERTILIZER) and self._lasts(6):
            return Item.FERTILIZER
        return None

    def wants_seeds(self) -> bool:
        return self.view.market is None and (self.view.me.third_field or len(self.hand) <= 2)

    def _lasts(self, rounds: int) -> bool:
        return self.view.ending.rounds_left >= rounds
