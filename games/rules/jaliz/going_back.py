"""Support for rolling back Jaliz: where turns start, and how many hidden cards each seat has seen since."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from games.rules.contract import Happening
from games.rules.jaliz import happenings as news


def turn_starts(log: Sequence[Sequence[Happening]]) -> list[tuple[int, int]]:
    return [
        (index, happening.seat)
        for index, happenings in enumerate(log)
        for happening in happenings
        if isinstance(happening, news.TurnStarted)
    ]


def cards_seen(happenings: Sequence[Happening], viewer: int) -> int:
    """Cards from the decks, and from the others' hands. One that is offered twice, or then planted, counts once."""
    from_decks = 0
    offered: defaultdict[int, Counter[str]] = defaultdict(Counter)
    played: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for happening in happenings:
        match happening:
            case news.Drew(seat=seat, count=count) if seat == viewer:
                from_decks += count
            case news.MarketOpened(cards=cards):
                from_decks += len(cards)
            case news.EventTurned():
                from_decks += 1
            case news.Planted(source=news.Source.HAND | news.Source.GARDENER):
                played[happening.seat][happening.crop] += happening.cards
            case news.Traded(buyer=buyer, payment=payment):
                played[buyer].update(payment)
            case news.Swapped(swap=swap):
                played[swap.seat].update(swap.give)
                played[swap.to].update(swap.want)
            case news.OfferMade(offer=offer):
                offered[offer.buyer] |= Counter(offer.payment)
            case news.SwapProposed(swap=swap):
                offered[swap.seat] |= Counter(swap.give)
    return from_decks + sum((offered[seat] | played[seat]).total() for seat in {*offered, *played} - {viewer})
