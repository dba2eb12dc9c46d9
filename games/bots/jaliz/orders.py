"""A seat's standing orders, and the single taps that change them."""

from enum import StrEnum, auto
from typing import Final

from msgspec.structs import replace

from games.rules.contract import Record, Refusal
from games.rules.jaliz import View
from games.rules.jaliz.crops import Cards, common, holds, in_order, less
from games.rules.jaliz.fields import Clearance, Field, Fields, Plan, after, cards_of
from games.rules.jaliz.public import Farm, Phase
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.turn import most_planted

MOST_WANTED: Final = 9
MOST_PAID: Final = 3


class Note(StrEnum):
    """The code of an order's note. A comment names the details; `seller` is a seat, `paid` a number of cards."""

    OFFERED = auto()  # crop, seller. Only the first time: later offers are in the log, and a deal has its own note.
    BOUGHT = auto()  # crop, cards, paid, seller, left
    BOUGHT_BOTH = auto()  # crop, other, paid (for the two together), seller
    GIFT_TAKEN = auto()  # crop, cards, seller
    FILLED = auto()  # crop. Stopped: all that was wanted has come.
    HARVESTED = auto()  # crop. Stopped: the field that it fed has been harvested.
    NO_ROOM = auto()  # crop. Paused: no field takes the crop, and none may be harvested.
    NOTHING_TO_PAY = auto()  # The cards to part with are gone, so the orders now only take gifts.
    PLANTED_AHEAD = auto()  # The planting that was chosen ahead has been made.
    AHEAD_CARD_GONE = auto()  # It has lapsed: one of its cards has left the hand.
    AHEAD_FIELD_CHANGED = auto()  # field. It has lapsed: that field has changed.


class Want(Record, frozen=True, omit_defaults=True):
    """An order to buy one crop."""

    crop: str
    cards: int = 1
    """How many more. It counts down with each deal."""
    pay: int = 1
    """The most cards to pay for one. With 0 it is wanted only as a gift."""
    fired: bool = False
    """It has made an offer, and its owner has been told."""
    paused: bool = False
    """No field has room for it, and its owner has been told."""


class PlantingAhead(Record, frozen=True):
    """The planting that a player has chosen for their next turn."""

    turn: int
    plan: Plan
    fields: Fields
    """As the player saw them."""

    def changed_field(self, fields: Fields, *, at_its_turn: bool) -> int | None:
        """The first field of the plan that holds something else now. Snow counts only if it is still there."""
        for index in sorted({placement.field for placement in self.plan}):
            now = fields[index] if index < len(fields) else None
            if now is None or not self._is_as_planned(index, now) or (now.frozen and at_its_turn):
                return index
        return None

    def _is_as_planned(self, index: int, now: Field) -> bool:
        """A field that the plan only adds to may have grown meanwhile, as by a gift."""
        seen = self.fields[index]
        only_adds = not any(placement.harvest for placement in self.plan if placement.field == index)
        return now.contents == seen.contents or (only_adds and now.crop == seen.crop and now.cards > seen.cards)

    def fits(self, farm: Farm) -> bool:
        return len(self.plan) <= most_planted(farm)


def next_turn(view: View) -> int | None:
    """The number of the viewer's next turn, if it is sure to come and they may plant ahead for it now."""
    if view.seat is None or not view.options.haggling or view.phase in (Phase.FINAL, Phase.OVER):
        return None
    if view.phase in (Phase.EVENT_COMING, Phase.EVENT):
        return view.turn + 1 + view.seat
    if view.seat == view.active or (view.last_round and view.seat < view.active):
        return None
    return view.turn + (view.seat - view.active) % view.seats


class Orders(Record, frozen=True, omit_defaults=True):
    """One seat's standing orders. The defaults are those of a new player."""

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
    """While any crop is wanted, auto-pass a call for offers unless a wanted or growing card has no paying offer yet."""
    pass_calls: bool = False
    """Pass on every wait that these orders have no answer to, so that their owner is never waited for."""
    take_asks: bool = True
    """Accept sellers' asks automatically. Off for bots, which answer an ask after the people have."""
    placed: tuple[int, ...] = ()
    """The open offers that these orders made, as against those that their owner made."""
    ahead: PlantingAhead | None = None
    lapsed: PlantingAhead | None = None
    """The last planting ahead that could not be made, for the board to show until its turn is played."""
    passed: int = 0
    """The last market for which their owner told a selling bot not to wait."""
    not_wanted: Cards = ()
    """The crops for which a suggested order was turned down. They are not suggested again."""

    def want(self, crop: str) -> Want | None:
        for want in self.wants:
            if want.crop == crop:
                return want
        return None

    def wanting(self, crop: str, cards: int, pay: int = 1) -> "Orders":
        """The orders with this want, or without it for 0 cards. Numbers out of range are brought into it."""
        wants = {want.crop: want for want in self.wants if want.crop != crop}
        if cards > 0:
            wants[crop] = Want(crop, min(cards, MOST_WANTED), max(0, min(pay, MOST_PAID)))
        return replace(self, wants=tuple(wants[each] for each in in_order(wants)))

    def sparing(self, crop: str, cards: int, hand: Cards) -> "Orders":
        """The orders with this many cards of the crop to pay with, or as many as the hand holds."""
        others = tuple(card for card in self.spare if card != crop)
        return replace(self, spare=in_order(others + (crop,) * min(cards, hand.count(crop))))

    def shunning(self, seat: int, shun: bool) -> "Orders":
        """The orders with deals with this seat forbidden, or allowed again."""
        others = set(self.shunned) - {seat}
        return replace(self, shunned=tuple(sorted(others | {seat} if shun else others)))

    def clearing(self, fields: Fields, index: int, allow: bool) -> "Orders":
        """A copy of the orders that allows or forbids harvesting a field with its current contents."""
        leaves = tuple(leave for leave in self.may_harvest if leave.field != index)
        if allow and 0 <= index < len(fields) and (contents := fields[index].contents):
            leaves += (Clearance(index, contents),)
        return replace(self, may_harvest=leaves)

    def planting_ahead(self, view: View, plan: Plan) -> "Orders":
        """Choose the next turn's planting, or with an empty plan cancel it. Raises `Refusal`."""
        if not plan:
            return replace(self, ahead=None)
        turn, most = next_turn(view), most_planted(view.me)
        if turn is None:
            raise Refusal(Code.CANNOT_PLANT_AHEAD)
        require(len(plan) <= most, Code.TOO_MANY_CARDS, most=most)
        require(holds(view.hand, cards_of(plan)), Code.NOT_IN_HAND)
        after(view.fields, plan)
        return replace(self, ahead=PlantingAhead(turn, plan, view.fields), lapsed=None)

    def payable(self, hand: Cards) -> Cards:
        """The spare cards that are in the hand, and are not needed for the planting ahead."""
        if not self.spare:
            return ()
        return in_order(common(self.spare, less(hand, cards_of(self.ahead.plan)) if self.ahead else hand))

    def harvestable(self, fields: Fields) -> tuple[int, ...]:
        """The fields that still hold what they did when their harvest was allowed."""
        if not self.may_harvest:
            return ()
        return tuple(index for index, field in enumerate(fields) if self._clears(index, field.contents))

    def _clears(self, index: int, contents: object) -> bool:
        return any(leave.field == index and leave.contents == contents for leave in self.may_harvest)


STOPPED: Final = Orders(take_gifts=False)
OF_A_BOT: Final = Orders(screen_calls=False, take_asks=False)
"""The base for a bot's orders: no automatic passing or accepting, since the bot answers every call itself."""
