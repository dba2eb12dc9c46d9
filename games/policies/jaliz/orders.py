"""A seat's standing orders, and the single taps that change them."""

from enum import StrEnum, auto
from typing import Final

from msgspec.structs import replace

from games.rules.contract import Record
from games.rules.jaliz.crops import Cards, in_order
from games.rules.jaliz.fields import Clearance, Fields

MOST_WANTED: Final = 9
MOST_PAID: Final = 3


class Note(StrEnum):
    """What an order tells its owner. A comment names the details; `seller` is a seat, `paid` a number of cards."""

    OFFERED = auto()  # crop, seller. Only the first time: later offers are in the log, and a deal has its own note.
    BOUGHT = auto()  # crop, cards, paid, seller, left
    GIFT_TAKEN = auto()  # crop, cards, seller
    FILLED = auto()  # crop. Stopped: all that was wanted has come.
    HARVESTED = auto()  # crop. Stopped: the field that it fed has been harvested.
    NO_ROOM = auto()  # crop. Stopped: no field takes the crop, and none may be harvested.
    NOTHING_TO_PAY = auto()  # The cards to part with are gone, so the orders now only take gifts.


class Want(Record, frozen=True, omit_defaults=True):
    crop: str
    cards: int = 1
    """How many more. It counts down with each deal."""
    pay: int = 1
    """The most cards to pay for one. With 0 it is wanted only as a gift."""
    fired: bool = False


class Orders(Record, frozen=True, omit_defaults=True):
    take_gifts: bool = True
    """Take, for nothing, any card whose crop is already growing in one of the fields."""
    wants: tuple[Want, ...] = ()
    spare: Cards = ()
    """The cards of the hand to pay with."""
    may_harvest: tuple[Clearance, ...] = ()
    """The fields that may be harvested to plant a wanted card, while they hold what their owner saw."""
    shunned: tuple[int, ...] = ()
    """The sellers not to deal with."""
    screen_calls: bool = True
    """While any crop is wanted, pass on a call unless it has a card, wanted or growing, with no paying offer yet."""
    pass_calls: bool = False
    """Pass on a call for offers that these orders have no answer to, so that nobody waits and no mail comes."""
    take_asks: bool = True
    """Off for bots, which answer an ask after the people have."""
    placed: tuple[int, ...] = ()
    """The open offers that these orders made, as against those that their owner made."""

    def want(self, crop: str) -> Want | None:
        return next((want for want in self.wants if want.crop == crop), None)

    def wanting(self, crop: str, cards: int, pay: int = 1) -> "Orders":
        """With 0 cards the crop is no longer wanted. Numbers out of range are brought into it."""
        wants = {want.crop: want for want in self.wants if want.crop != crop}
        if cards > 0:
            wants[crop] = Want(crop, min(cards, MOST_WANTED), max(0, min(pay, MOST_PAID)))
        return replace(self, wants=tuple(wants[each] for each in in_order(wants)))

    def sparing(self, crop: str, cards: int, hand: Cards) -> "Orders":
        """Part with this many cards of the crop, or as many as the hand holds."""
        others = tuple(card for card in self.spare if card != crop)
        return replace(self, spare=in_order(others + (crop,) * min(cards, hand.count(crop))))

    def shunning(self, seat: int, shun: bool) -> "Orders":
        others = set(self.shunned) - {seat}
        return replace(self, shunned=tuple(sorted(others | {seat} if shun else others)))

    def clearing(self, fields: Fields, index: int, allow: bool) -> "Orders":
        """Allow or forbid the harvest of a field as it now stands."""
        leaves = tuple(leave for leave in self.may_harvest if leave.field != index)
        if allow and 0 <= index < len(fields) and (contents := fields[index].contents):
            leaves += (Clearance(index, contents),)
        return replace(self, may_harvest=leaves)

    def harvestable(self, fields: Fields) -> tuple[int, ...]:
        """The fields that still hold what they did when their harvest was allowed."""
        return tuple(index for index, field in enumerate(fields) if self._clears(index, field.contents))

    def _clears(self, index: int, contents: object) -> bool:
        return any(leave.field == index and leave.contents == contents for leave in self.may_harvest)


STOPPED: Final = Orders(take_gifts=False)
OF_A_BOT: Final = Orders(screen_calls=False, take_asks=False)
"""What a bot's orders start from: it answers every call itself."""
