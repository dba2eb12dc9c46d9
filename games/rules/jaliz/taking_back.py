"""Which happenings a player may undo by taking their move back."""

from games.rules.contract import Happening
from games.rules.jaliz import happenings as happened

_ABOUT_OFFERS = (
    happened.OfferMade,
    happened.OfferWithdrawn,
    happened.OfferDeclined,
    happened.OfferLapsed,
    happened.AskMade,
    happened.AskRefused,
    happened.AskWithdrawn,
    happened.AskLapsed,
    happened.SwapProposed,
    happened.SwapWithdrawn,
    happened.SwapDeclined,
    happened.SwapLapsed,
    happened.Traded,
)
_OF_ONE_SEAT = (
    happened.Planted,
    happened.Harvested,
    happened.Bought,
    happened.Passed,
    happened.ShoppingDone,
    happened.EventAnswered,
    happened.WindowClosed,
    happened.FallbackDropped,
)


def can_take_back(happening: Happening, seat: int) -> bool:
    """Whether the seat may undo a move that caused this happening. Only the listed kinds can be undone.

    Showing one's own card does not prevent it. The last answer to an event is final, since it reveals the others'
    secret answers; so is the pass that closes a call for offers, since it reveals the seller's fallback.
    """
    if isinstance(happening, happened.Planted) and happening.source is happened.Source.TRADE:
        return True
    return isinstance(happening, _ABOUT_OFFERS) or (isinstance(happening, _OF_ONE_SEAT) and happening.seat == seat)
