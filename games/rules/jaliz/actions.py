"""The actions of a seat or of the table. They are stored, so their names and fields must not change."""

from games.rules.contract import Action
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Contents, Plan
from games.rules.jaliz.public import Item, Pick, Sale, Terms, Tokens


class Plant(Action, frozen=True):
    """Plant from the hand, in a turn or in the final planting. An empty plan passes, if no card is required."""

    prompt: str
    plan: Plan
    more: bool = False
    """Keep the planting open, say to harvest, buy a tractor and plant a third card."""


class Harvest(Action, frozen=True):
    field: int
    contents: Contents


class Buy(Action, frozen=True):
    item: Item
    field: int | None = None
    """For fertilizer alone."""


class Pass(Action, frozen=True):
    """Answer any optional prompt with no. It refuses the asks, and declines the swaps, made to this seat alone."""

    prompt: str
    newest_swap: int | None = None
    """Shopping day: the highest swap id that the sender saw (0 for none). Later ones stay open."""


class Keep(Action, frozen=True):
    """Plant turned-up cards in the seller's own fields. The turn ends with the last of them."""

    market: int
    plan: Plan


class MakeOffer(Action, frozen=True):
    market: int
    cards: Cards
    plan: Plan
    payment: Cards = ()
    tokens: Tokens = ()
    seller_tokens: Tokens = ()
    replaces: int | None = None
    """An offer of one's own, which is withdrawn; or an ask, which is countered."""
    provisional: bool = False
    """From a standing order: the seller's wait for this buyer goes on."""


class WithdrawOffer(Action, frozen=True):
    offer: int
    provisional: bool = False
    """From a standing order, which may make the offer again."""


class AcceptOffer(Action, frozen=True):
    offer: int
    plan: Plan = ()
    """For the payment."""


class Sell(Action, frozen=True):
    """End the turn: accept these offers and keep the other turned-up cards. All of it happens, or none."""

    market: int
    sale: Sale


class DeclineOffer(Action, frozen=True):
    offer: int


class MakeAsk(Action, frozen=True):
    """The seller makes an offer without waiting for its answer."""

    market: int
    terms: Terms
    replaces: int | None = None
    """An ask of one's own, which is withdrawn; or a buyer's offer, which is countered."""


class CallForOffers(Action, frozen=True):
    """The seller makes any asks, and waits."""

    market: int
    asks: tuple[Terms, ...] = ()
    fallback: Plan | None = None
    """Where to plant every turned-up card that `take` leaves, ending the turn. None brings the turn back."""
    asked_only: bool = False
    """Wait only for the players who have an ask to answer. The others may still make offers."""
    replaces: int | None = None
    """As in `MakeAsk`, for the first of the asks."""
    seen: int = 0
    """The newest offer that the seller saw when choosing the fallback."""
    take: int | None = None
    """An open offer that the fallback accepts."""
    take_plan: Plan = ()
    """For its payment."""
    sale: Sale | None = None
    """A fallback that may accept two offers, in place of `fallback`, `take` and `take_plan`."""


class CloseWindow(Action, frozen=True):
    """Stop waiting. The turn returns to the seller, whatever the fallback."""

    market: int


class AcceptAsk(Action, frozen=True):
    ask: int
    plan: Plan
    provisional: bool = False
    """As in `MakeOffer`."""


class RefuseAsk(Action, frozen=True):
    ask: int


class WithdrawAsk(Action, frozen=True):
    ask: int


class AdoptRules(Action, frozen=True):
    """Between turns, the table switches on flags of `Options` that the game began without."""

    flags: tuple[str, ...]


class TurnEvent(Action, frozen=True):
    """The table turns up the round's event card."""

    prompt: str


class Choose(Action, frozen=True):
    prompt: str
    pick: Pick


class RankPicks(Action, frozen=True):
    """Recycling day: take the first of these crops that is still in the burnt pile."""

    prompt: str
    crops: Cards


class ProposeSwap(Action, frozen=True):
    round: int
    to: int
    give: Cards = ()
    want: Cards = ()
    give_tokens: Tokens = ()
    want_tokens: Tokens = ()
    replaces: int | None = None
    """A swap of one's own, which is withdrawn; or one made to this seat, which is countered."""


class AcceptSwap(Action, frozen=True):
    swap: int


class DeclineSwap(Action, frozen=True):
    swap: int


class WithdrawSwap(Action, frozen=True):
    swap: int
