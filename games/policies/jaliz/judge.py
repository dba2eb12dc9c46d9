"""The normal bot's rules of thumb for what a farm, a hand and a purchase are worth, in coins."""

from typing import Final, NamedTuple

from games.policies.jaliz.sowing import Sowing, sowings
from games.rules.jaliz import CROPS, View
from games.rules.jaliz.anytime import why_not_buy
from games.rules.jaliz.crops import Cards, without
from games.rules.jaliz.fields import Fields
from games.rules.jaliz.planner import prospects
from games.rules.jaliz.table import Item, Phase

CARD_THAT_FITS: Final = 0.3
"""A card in the hand whose crop is growing."""
LOOSE_CARD: Final = 1.5
"""Any other card in the hand, divided by its crop's number."""


class Planting(NamedTuple):
    value: float
    """The coins of its harvests, and the worth of the fields and the hand that it leaves."""
    sowing: Sowing


class Judge:
    """One seat's opinions of one position. The tactics that use them are the same for a judge that knows better."""

    margin = 0.05
    """The least gain worth a deal."""
    worth_a_wait = 0.8
    """The least gain for which to make everybody wait on a call for offers."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.seat = view.me.seat
        self.fields, self.hand = view.fields, view.hand
        self.rounds_left = view.ending.rounds_left
        self.token = float(view.options.numbers.token_points)

    def worth(self, fields: Fields, hand: Cards) -> float:
        if self.view.phase is Phase.FINAL:
            return sum(field.worth.coins for field in fields)
        growing = [field.crop for field in fields]
        held = sum(CARD_THAT_FITS if card in growing else LOOSE_CARD / CROPS[card].number for card in hand)
        return prospects(fields) + held

    def rival_gain(self, seat: int, gets: Cards, pays: Cards = (), tokens: int = 0) -> float:
        """How much to mind what a deal does for the other side. A rule of thumb minds only its own farm."""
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
        return Planting(value - self.worth(self.fields, self.hand), sowing)

    def may_buy(self, item: Item) -> bool:
        return why_not_buy(self.view, self.seat, item) is None

    def purchase(self) -> Item | None:
        """The third field first, since every turned-up card must go somewhere; the rest only with time to pay."""
        view, settled = self.view, self.view.me.third_field
        wishes = {
            Item.THIRD_FIELD: self.rounds_left >= 3,
            Item.SEEDS: self.rounds_left >= 2 and view.phase is Phase.PLANT and len(self.hand) <= 2,
            Item.TRACTOR: settled and self.rounds_left >= 4 and len(self.hand) >= 6,
            Item.FERTILIZER: settled and self.rounds_left >= 6,
        }
        return next((item for item, wished in wishes.items() if wished and self.may_buy(item)), None)
