"""What happened, in words. Each module's `say` returns None for a happening that another module words."""

from games.boards.contract import Reader
from games.boards.jaliz.log import events, market, turns
from games.rules.contract import Happening
from games.rules.jaliz import happenings as h

MINOR = (
    *(
        h.OfferMade,
        h.OfferWithdrawn,
        h.OfferDeclined,
        h.OfferLapsed,
        h.AskMade,
        h.AskRefused,
        h.AskWithdrawn,
        h.AskLapsed,
    ),
    *(h.OffersCalled, h.Passed, h.StillWaiting, h.WindowClosed, h.EventAnswered, h.ShoppingDone),
    *(h.SwapProposed, h.SwapWithdrawn, h.SwapDeclined, h.SwapLapsed),
)
"""The haggling on the way to a deal, which the board itself shows while it matters."""


def say(happening: Happening, reader: Reader) -> list[str]:
    for part in (turns, market, events):
        if (sentences := part.say(happening, reader)) is not None:
            return sentences
    raise LookupError(f"there are no words for {happening.kind}")


def concerns(happening: Happening, seat: int) -> bool:
    match happening:
        case h.Traded():
            return seat in (happening.seller, happening.buyer)
        case h.Swapped(swap=swap):
            return seat in (swap.seat, swap.to)
        case h.OfferDeclined(offer=offer):
            return seat == offer.buyer
        case h.AskRefused():
            return seat == happening.seller
        case h.CardStolen():
            return seat in (happening.by, happening.seat)
        case h.Harvested() | h.CardsBurnt() | h.FieldMarked() | h.CardRecycled() | h.CoinTaxed() | h.ModelFarmerWon():
            return seat == happening.seat
        case h.FallbackDropped() | h.Planted(source=h.Source.FALLBACK):
            return seat == happening.seat
    return False


def worth_telling(happenings: list[Happening]) -> list[Happening]:
    """A deal is one line: the plantings that it implies, and the offers that end with it, go unsaid."""
    if not any(isinstance(each, h.Traded) for each in happenings):
        return happenings
    implied = (h.OfferLapsed, h.AskLapsed, h.WindowClosed)
    return [
        each for each in happenings if not isinstance(each, implied) and getattr(each, "source", None) != h.Source.TRADE
    ]
