"""What lies open on the table, the same for every viewer."""

from enum import StrEnum, auto

from games.rules.contract import Record
from games.rules.jaliz.crops import Cards, holds
from games.rules.jaliz.fields import Clearance, Fields, Plan
from games.rules.jaliz.options import FIRST_FIELDS

Tokens = tuple[int, ...]
"""Credit tokens, each named by the seat that owns it."""


class Phase(StrEnum):
    PLANT = auto()
    MARKET = auto()
    EVENT_COMING = auto()
    EVENT = auto()
    FINAL = auto()
    OVER = auto()


class Question(StrEnum):
    """The kinds of prompt."""

    PLANT = auto()
    MARKET = auto()
    OFFERS = auto()
    TURN_EVENT = auto()
    EVENT = auto()
    RECYCLING = auto()
    SHOPPING = auto()
    FINAL = auto()


class Item(StrEnum):
    THIRD_FIELD = auto()
    TRACTOR = auto()
    FERTILIZER = auto()
    SEEDS = auto()


class Farm(Record, frozen=True, omit_defaults=True):
    seat: int
    fields: Fields
    hand_size: int = 0
    purse: Cards = ()
    """Coins are cards. The newest is last."""
    tokens: Tokens = ()
    tractor: bool = False
    bought_seeds: bool = False
    model_farmer: bool = False
    planted: int = 0
    """Cards planted so far in a planting that its player has kept open."""

    @property
    def coins(self) -> int:
        return len(self.purse)

    @property
    def third_field(self) -> bool:
        return len(self.fields) > FIRST_FIELDS


def left_of(seat: int, seats: int) -> int:
    """The neighbour who plays next."""
    return (seat + 1) % seats


def right_of(seat: int, seats: int) -> int:
    return (seat - 1) % seats


class Offer(Record, frozen=True):
    """A buyer's binding bid for turned-up cards."""

    id: int
    buyer: int
    cards: Cards
    payment: Cards
    tokens: Tokens
    seller_tokens: Tokens
    plan: Plan

    @property
    def gift(self) -> bool:
        return not self.payment and not self.tokens


class Terms(Record, frozen=True):
    """What a seller asks for turned-up cards. With no price and no tokens it is a gift."""

    cards: Cards
    price: Cards = ()
    to: int | None = None
    """None asks everybody."""
    tokens: Tokens = ()
    """From the buyer."""
    seller_tokens: Tokens = ()
    may_harvest: tuple[Clearance, ...] = ()
    """The seller's fields that may be harvested to plant the price, the most willingly first."""

    @property
    def gift(self) -> bool:
        return not self.price and not self.tokens


class Ask(Record, frozen=True):
    id: int
    terms: Terms
    refused_by: tuple[int, ...] = ()

    def open_to(self, buyer: Farm) -> bool:
        """By public facts alone: an ask is never checked against a hand until it is accepted."""
        return (
            self.terms.to in (None, buyer.seat)
            and buyer.seat not in self.refused_by
            and holds(buyer.tokens, self.terms.tokens)
        )


class Window(Record, frozen=True):
    waiting: tuple[int, ...]
    """The seats that have not answered the call."""
    since: int
    """Offers with a higher id came in after the call."""


class Market(Record, frozen=True):
    id: int
    """The number of its turn."""
    seller: int
    cards: Cards
    offers: tuple[Offer, ...] = ()
    asks: tuple[Ask, ...] = ()
    called: bool = False
    window: Window | None = None


class Pick(Record, frozen=True):
    """One answer to an event card: a field, a card for a field, or (with neither) a plain yes."""

    field: int | None = None
    crop: str | None = None


class Swap(Record, frozen=True):
    """An offer on Shopping day."""

    id: int
    seat: int
    to: int
    give: Cards
    want: Cards
    give_tokens: Tokens
    want_tokens: Tokens


class OpenEvent(Record, frozen=True):
    """The event card that is being carried out."""

    key: str
    waiting: tuple[int, ...]
    """The seats still to answer."""
    asked_again: tuple[int, ...]
    """For each seat, how often it has been given a new question."""
    queue: tuple[int, ...] = ()
    """Recycling day: the seats still to take a card, next first."""
    swaps: tuple[Swap, ...] = ()
    proposed: tuple[int, ...] = ()
    """Shopping day: the author of every swap so far."""
    done: tuple[int, ...] = ()
    """Shopping day: the seats that have said so."""


class Answer(Record, frozen=True):
    """A sealed answer to an event, shown only to its seat. With no pick and no ranking it is a pass."""

    seat: int
    pick: Pick | None = None
    ranking: Cards = ()
