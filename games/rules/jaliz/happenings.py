"""The happenings of Jaliz. Each carries what its sentence in the log needs; fields count from 0."""

from enum import StrEnum, auto
from typing import Final

from games.rules.contract import Happening, Record
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.public import Ask, Item, Offer, Swap, Tokens


class Source(StrEnum):
    """Where a planted card came from."""

    HAND = auto()
    MARKET = auto()
    FALLBACK = auto()
    TRADE = auto()
    GARDENER = auto()


class Draw(StrEnum):
    """Why cards were drawn."""

    DEAL = auto()
    REFILL = auto()
    SEEDS = auto()
    SEED_SALE = auto()


class Lapse(StrEnum):
    """Why an offer, an ask or a swap is no longer valid."""

    CARDS_GONE = auto()
    PAYMENT_GONE = auto()
    TOKENS_GONE = auto()
    FIELDS_CHANGED = auto()
    WINDOW_CLOSED = auto()
    MARKET_CLOSED = auto()


class Setback(StrEnum):
    """Why a fallback was not carried out."""

    OFFER_CAME = auto()
    FIELDS_CHANGED = auto()
    OFFER_OPEN = auto()
    """The seller made an offer after choosing it."""
    OFFER_GONE = auto()
    """The offer that it was to accept no longer stands."""
    COSTS_MORE = auto()


class Mark(StrEnum):
    SNOW = auto()
    RAIN = auto()
    BREEDING = auto()


class Reason(StrEnum):
    """Why an event did nothing: to one seat, or (the last five) at all."""

    NEIGHBOUR_HAS_NO_CROPS = auto()
    SPARED = auto()
    NO_FIELD_FOR_RAIN = auto()
    EMPTY_HAND = auto()
    DECLINED = auto()
    BURNT_PILE_EMPTY = auto()
    TIE = auto()
    NO_LONG_FIELD = auto()
    NOTHING_GROWS = auto()
    NO_COINS = auto()
    NO_SWAPS = auto()


class RoundStarted(Happening, frozen=True):
    round: int


class TurnStarted(Happening, frozen=True):
    seat: int
    turn: int


class Drew(Happening, frozen=True):
    seat: int
    count: int
    why: Draw
    cards: Cards = ()
    """Told to that seat alone."""


class Planted(Happening, frozen=True):
    seat: int
    field: int
    crop: str
    cards: int
    total: int
    """How many the field holds now."""
    source: Source


class PlantedNothing(Happening, frozen=True):
    """A seat planted nothing: its hand was empty as the turn began, or it passed in the final planting."""

    seat: int
    final: bool


class Harvested(Happening, frozen=True):
    seat: int
    field: int
    crop: str
    cards: int
    coins: int
    final: bool = False


class Bought(Happening, frozen=True):
    seat: int
    item: Item
    price: int
    field: int | None = None


class DeckRanOut(Happening, frozen=True):
    times: int


class Reshuffled(Happening, frozen=True):
    cards: int


class LastRound(Happening, frozen=True):
    round: int


class FinalPlanting(Happening, frozen=True):
    pass


class GameEnded(Happening, frozen=True):
    winners: tuple[int, ...]
    totals: tuple[int, ...]


class MarketOpened(Happening, frozen=True):
    seat: int
    cards: Cards


class MarketSkipped(Happening, frozen=True):
    seat: int


class OfferMade(Happening, frozen=True):
    seller: int
    offer: Offer
    replaces: int | None = None


class OfferWithdrawn(Happening, frozen=True):
    seller: int
    offer: Offer


class OfferDeclined(Happening, frozen=True):
    seller: int
    offer: Offer


class OfferLapsed(Happening, frozen=True):
    seller: int
    offer: Offer
    reason: Lapse


class Traded(Happening, frozen=True):
    """A deal in the market, by an offer or by an ask."""

    seller: int
    buyer: int
    cards: Cards
    payment: Cards
    tokens: Tokens
    seller_tokens: Tokens
    offer: int | None = None
    ask: int | None = None

    @property
    def gift(self) -> bool:
        return not self.payment and not self.tokens


class OffersCalled(Happening, frozen=True):
    """The seller begins to wait."""

    seat: int
    cards: Cards
    only: tuple[int, ...] = ()
    """The seats waited for, unless it is everybody."""


class AskMade(Happening, frozen=True):
    seller: int
    ask: Ask


class AskRefused(Happening, frozen=True):
    seller: int
    ask: Ask
    seat: int


class AskWithdrawn(Happening, frozen=True):
    seller: int
    ask: Ask


class AskLapsed(Happening, frozen=True):
    seller: int
    ask: Ask
    reason: Lapse


class Passed(Happening, frozen=True):
    """A buyer passes on the seller's wait."""

    seat: int


class StillWaiting(Happening, frozen=True):
    """A waiting seller leaves the buyers' offers open until the others have answered."""

    seat: int


class RulesAdopted(Happening, frozen=True):
    flags: tuple[str, ...]


class WindowClosed(Happening, frozen=True):
    seat: int
    early: bool


class FallbackDropped(Happening, frozen=True):
    """The seller's fallback was not carried out. Told to the seller alone."""

    seat: int
    reason: Setback


class EventTurned(Happening, frozen=True):
    round: int
    event: str


class EventsReshuffled(Happening, frozen=True):
    cards: int


class MarksCleared(Happening, frozen=True):
    mark: Mark


class EventAnswered(Happening, frozen=True):
    """A seat has answered an event. Its answer stays sealed."""

    seat: int
    event: str


class NoEffect(Happening, frozen=True):
    event: str
    reason: Reason
    seat: int | None = None


class CardsBurnt(Happening, frozen=True):
    """The Crow or the Drought burnt cards from a field of `seat`, chosen by `by`."""

    event: str
    by: int
    seat: int
    field: int
    crop: str
    cards: int


class FieldMarked(Happening, frozen=True):
    mark: Mark
    by: int
    seat: int
    field: int
    crop: str | None


class CardStolen(Happening, frozen=True):
    by: int
    seat: int
    field: int
    crop: str


class CardRecycled(Happening, frozen=True):
    seat: int
    crop: str


class CoinTaxed(Happening, frozen=True):
    seat: int


class ModelFarmerWon(Happening, frozen=True):
    seat: int
    crop: str
    cards: int


class SwapProposed(Happening, frozen=True):
    swap: Swap
    counter: bool = False


class SwapWithdrawn(Happening, frozen=True):
    swap: Swap


class SwapDeclined(Happening, frozen=True):
    swap: Swap


class SwapLapsed(Happening, frozen=True):
    swap: Swap
    reason: Lapse


class Swapped(Happening, frozen=True):
    swap: Swap


class ShoppingDone(Happening, frozen=True):
    seat: int


class EventEnded(Happening, frozen=True):
    event: str


HAPPENING_TYPES: Final = tuple(
    kind
    for kind in list(globals().values())
    if isinstance(kind, type) and issubclass(kind, Happening) and kind.__module__ == __name__
)

Effect = (
    NoEffect
    | CardsBurnt
    | FieldMarked
    | CardStolen
    | CardRecycled
    | CoinTaxed
    | ModelFarmerWon
    | Swapped
    | Planted
    | Drew
)


class PastEvent(Record, frozen=True):
    """An event card that has been turned up, and what it has done so far, as a spectator is told it."""

    round: int
    key: str
    effects: tuple[Effect, ...] = ()
