"""A game as one seat, or a spectator, may know it."""

from collections import Counter
from math import ceil
from typing import Final

from games.rules.contract import Prompt, Record
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Fields, Plan
from games.rules.jaliz.happenings import PastEvent
from games.rules.jaliz.options import MARKET_CARDS, Options
from games.rules.jaliz.public import Answer, FallbackLimits, Farm, Market, OpenEvent, Phase, left_of, right_of

BURNT_SHARE: Final = 0.6
"""Roughly the share of the cards drawn that come back to the burnt pile."""


class Ending(Record, frozen=True):
    """How near the end is."""

    last_round: bool
    decks_left: int
    """How many more times the deck must run out before a round is the last."""
    turns_left: int
    """Counting this one. Exact in the last round, and an estimate before it."""
    rounds_left: int


class View(Record, frozen=True):
    seat: int | None
    hand: Cards
    options: Options
    farms: tuple[Farm, ...]
    deck_size: int
    burnt: Cards
    fertilizers: int
    """Still for sale."""
    phase: Phase
    round: int
    turn: int
    active: int
    """Whose turn it is; during an event, whose turn comes next."""
    empty_handed: bool
    run_outs: int
    last_id: int
    market: Market | None
    fallback: Plan | None
    """Shown to the seller alone."""
    events_left: tuple[str, ...]
    """The cards in the event deck, in no telling order."""
    event_cards: tuple[str, ...]
    event: OpenEvent | None
    answered: tuple[int, ...]
    """The seats whose sealed answers are in."""
    answer: Answer | None
    """The viewer's own."""
    past_events: tuple[PastEvent, ...]
    """Oldest first, and ending with the one being carried out."""
    prompts: tuple[Prompt, ...]
    hands: tuple[Cards, ...] | None = None
    """Only in an open view."""
    fallback_limits: FallbackLimits | None = None
    """Shown to the seller alone."""

    @property
    def seats(self) -> int:
        return len(self.farms)

    @property
    def me(self) -> Farm:
        if self.seat is None:
            raise LookupError("a spectator has no farm")
        return self.farms[self.seat]

    @property
    def fields(self) -> Fields:
        return () if self.seat is None else self.farms[self.seat].fields

    @property
    def prompt(self) -> Prompt | None:
        for prompt in self.prompts:
            if prompt.actor == self.seat:
                return prompt
        return None

    @property
    def left(self) -> int | None:
        return None if self.seat is None else left_of(self.seat, self.seats)

    @property
    def right(self) -> int | None:
        return None if self.seat is None else right_of(self.seat, self.seats)

    @property
    def crops(self) -> Cards:
        """The crops in play."""
        return self.options.numbers.crops(self.seats)

    @property
    def last_round(self) -> bool:
        return self.run_outs >= self.options.numbers.run_outs

    @property
    def ending(self) -> Ending:
        if self.phase in (Phase.FINAL, Phase.OVER):
            return Ending(True, 0, 0, 0)
        decks_left = max(0, self.options.numbers.run_outs - self.run_outs)
        cards = float(self.deck_size if decks_left else 0)
        next_deck = len(self.burnt) + BURNT_SHARE * self.deck_size
        cards += sum(next_deck * BURNT_SHARE**later for later in range(decks_left - 1))
        turns = max(1, ceil(cards / (MARKET_CARDS + self.options.numbers.draws(self.seats))))
        rounds = ceil((self.active + turns) / self.seats)
        return Ending(self.last_round, decks_left, rounds * self.seats - self.active, rounds)

    def unseen(self) -> Counter[str]:
        """The cards that are in the deck or in other players' hands."""
        cards = Counter(self.options.numbers.cards(self.seats))
        cards.subtract(self.hand + self.burnt + (self.market.cards if self.market else ()))
        for farm in self.farms:
            cards.subtract(farm.purse)
            for field in farm.fields:
                if field.crop:
                    cards[field.crop] -= field.cards
        return +cards

    def shown_by(self, seat: int) -> Counter[str]:
        """The cards that a seat's open offers and swaps prove to be in its hand."""
        shown: Counter[str] = Counter()
        for offer in self.market.offers if self.market else ():
            if offer.buyer == seat:
                shown |= Counter(offer.payment)
        for swap in self.event.swaps if self.event else ():
            if swap.seat == seat:
                shown |= Counter(swap.give)
        return shown
