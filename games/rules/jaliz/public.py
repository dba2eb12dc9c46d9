"""The records that a game's state and its views share: farms, the market and its offers, and the open event."""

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
    """All that everybody can see of one seat."""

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


class Offer(Record, frozen=True, omit_defaults=True):
    """A buyer's binding offer for turned-up cards."""

    id: int
    buyer: int
    cards: Cards
    payment: Cards
    tokens: Tokens
    seller_tokens: Tokens
    plan: Plan
    counter: bool = False
    provisional: bool = False
    """Made by a standing order, and so not its buyer's answer to a wait."""

    @property
    def gift(self) -> bool:
        return not self.payment and not self.tokens

    @property
    def terms(self) -> tuple[Cards, Cards, Tokens, Tokens]:
        """What would change hands."""
        return self.cards, self.payment, self.tokens, self.seller_tokens


class Terms(Record, frozen=True):
    """The terms of a seller's offer. With no price and no tokens it is a gift."""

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
    """A seller's binding offer."""

    id: int
    terms: Terms
    refused_by: tuple[int, ...] = ()
    countered: Offer | None = None
    """The buyer's offer that it counters. Without `Options.lasting_offers` that one is gone."""
    most_burnt: int | None = None
    """The cards that planting its price would have burnt when it was made. It lapses rather than burn more."""

    def open_to(self, buyer: Farm) -> bool:
        """Whether the buyer may answer it, by public facts alone: an ask meets a hand only when it is accepted."""
        return (
            self.terms.to in (None, buyer.seat)
            and buyer.seat not in self.refused_by
            and holds(buyer.tokens, self.terms.tokens)
        )


class Window(Record, frozen=True, omit_defaults=True):
    """The seller's wait for the other players."""

    waiting: tuple[int, ...]
    """The seats that have not answered yet."""
    since: int
    """Offers with a higher id came in after the wait began."""
    second: tuple[int, ...] = ()
    """The seats whose prompts belong to the turn's second wait."""
    for_asks: tuple[int, ...] = ()
    """The seats that are waited for only as long as an ask is open to them."""


class Sale(Record, frozen=True):
    """What becomes of all the turned-up cards: the offers that are accepted, and where the seller plants."""

    offers: tuple[int, ...]
    plan: Plan
    """For the payments and the kept cards together, in any order."""


class FallbackLimits(Record, frozen=True):
    """What a waiting seller saw when they chose their fallback. Only the seller is shown it."""

    seen: tuple[int, ...]
    """The buyers' offers. Any other brings the turn back."""
    may_harvest: tuple[int, ...]
    """The fields that the preview harvested."""
    most_burnt: int
    """The cards that the preview burnt."""
    take: int | None = None
    """The offer to accept."""
    take_plan: Plan = ()
    sale: Sale | None = None
    """Set if the fallback was given as a `Sale`."""
    kept: Cards = ()
    """The turned-up cards that the sale keeps."""


class Market(Record, frozen=True, omit_defaults=True):
    """The cards that the active player has turned up, and the offers for them."""

    id: int
    """The number of its turn."""
    seller: int
    cards: Cards
    offers: tuple[Offer, ...] = ()
    asks: tuple[Ask, ...] = ()
    called: bool = False
    """The seller has waited for everybody."""
    window: Window | None = None

    # Kept only with `Options.haggling`.
    waits: int = 0
    waited_since: int = 0
    """The newest offer's id when the last wait began."""
    authors: tuple[int, ...] = ()
    """The seat that made each offer of this turn, whatever became of it."""
    unanswered: tuple[int, ...] = ()
    """The seats that have yet to answer an offer or a wait, whether or not the game is waiting for them."""
    declined: tuple[Offer, ...] = ()
    """The offers that the seller, or an order's owner, has said no to. Orders and bots do not make them again."""

    # Kept only with `Options.lasting_offers`.
    countered: tuple[int, ...] = ()
    """The buyers' offers that the seller has countered."""
    by_hand: tuple[tuple[int, str], ...] = ()
    """(seat, crop) for each crop that a buyer has made or withdrawn an offer for in person."""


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
