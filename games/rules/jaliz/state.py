"""The full state of a game, hidden cards included, and the basic changes that the rules make to it."""

from itertools import groupby
from typing import Any

import msgspec
from msgspec.structs import replace

from games.rules.chance import shuffled
from games.rules.contract import Happening
from games.rules.jaliz.crops import Cards, in_order, without
from games.rules.jaliz.fields import Field, Plan, placed
from games.rules.jaliz.happenings import (
    DeckRanOut,
    Draw,
    Drew,
    Harvested,
    LastRound,
    PastEvent,
    Planted,
    Reshuffled,
    Source,
)
from games.rules.jaliz.options import Options
from games.rules.jaliz.public import Answer, FallbackLimits, Farm, Market, OpenEvent, Phase, Tokens


class State(msgspec.Struct, forbid_unknown_fields=True):
    """A game of Jaliz. Every attribute is immutable, so `apply` can change a shallow copy and leave the original."""

    options: Options
    seed: bytes
    farms: tuple[Farm, ...]
    hands: tuple[Cards, ...]
    deck: Cards
    """The top card is first."""
    burnt: Cards = ()
    fertilizers: int = 0
    phase: Phase = Phase.PLANT
    round: int = 1
    turn: int = 0
    active: int = 0
    empty_handed: bool = False
    """The active player's hand was empty as the turn began."""
    run_outs: int = 0
    shuffles: int = 0
    last_id: int = 0
    """Of the newest offer, ask or swap."""
    market: Market | None = None
    fallback: Plan | None = None
    event_deck: tuple[str, ...] = ()
    event_cards: tuple[str, ...] = ()
    """The event cards still in this game, wherever they lie."""
    event: OpenEvent | None = None
    answers: tuple[Answer, ...] = ()
    past_events: tuple[PastEvent, ...] = ()
    still_planting: tuple[int, ...] = ()
    happened: tuple[Happening, ...] = ()
    """Filled while an action is applied, and empty in every state that is handed out."""
    fallback_limits: FallbackLimits | None = None

    def __repr__(self) -> str:
        return f"<Jaliz state: {self.seats} seats, round {self.round}, {self.phase}>"

    def __rich_repr__(self) -> list[Any]:
        return []

    @property
    def seats(self) -> int:
        return len(self.farms)

    @property
    def last_round(self) -> bool:
        return self.run_outs >= self.options.numbers.run_outs

    @property
    def deck_size(self) -> int:
        return len(self.deck)

    def tell(self, happening: Happening) -> None:
        """Record a happening."""
        self.happened += (happening,)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def change_farm(self, seat: int, **changes: Any) -> None:
        farms = list(self.farms)
        farms[seat] = replace(farms[seat], **changes)
        self.farms = tuple(farms)

    def set_field(self, seat: int, index: int, field: Field) -> None:
        fields = list(self.farms[seat].fields)
        fields[index] = field
        self.change_farm(seat, fields=tuple(fields))

    def change_hand(self, seat: int, *, add: Cards = (), remove: Cards = ()) -> None:
        if not (add or remove):
            return
        hand = in_order(without(self.hands[seat], remove) + add)
        self.hands = (*self.hands[:seat], hand, *self.hands[seat + 1 :])
        self.change_farm(seat, hand_size=len(hand))

    def move_tokens(self, giver: int, taker: int, tokens: Tokens) -> None:
        if tokens:
            self.change_farm(giver, tokens=tuple(token for token in self.farms[giver].tokens if token not in tokens))
            self.change_farm(taker, tokens=tuple(sorted(self.farms[taker].tokens + tokens)))

    def burn(self, cards: Cards) -> None:
        self.burnt = in_order(self.burnt + cards)

    def burn_coins(self, seat: int, coins: int) -> None:
        """Move a seat's coins to the burnt pile, the newest first."""
        farm = self.farms[seat]
        self.burn(farm.purse[farm.coins - coins :])
        self.change_farm(seat, purse=farm.purse[: farm.coins - coins])

    def harvest(self, seat: int, index: int, *, final: bool = False) -> None:
        field = self.farms[seat].fields[index]
        if field.crop is None:
            return
        coins = field.worth.coins
        self.set_field(seat, index, field.cleared())
        self.change_farm(seat, purse=self.farms[seat].purse + (field.crop,) * coins)
        self.burn((field.crop,) * (field.cards - coins))
        self.tell(Harvested(seat, index, field.crop, field.cards, coins, final))

    def plant(self, seat: int, plan: Plan, source: Source) -> None:
        """Carry out a plan, or refuse it. The caller takes its cards from where they were."""
        for (crop, index), alike in groupby(plan, lambda placement: (placement.crop, placement.field)):
            cards = 0
            for placement in alike:
                sown = placed(self.farms[seat].fields, placement)
                if placement.harvest:
                    self._tell_planted(seat, index, crop, cards, source)
                    self.harvest(seat, index)
                    cards = 0
                self.set_field(seat, index, sown)
                cards += 1
            self._tell_planted(seat, index, crop, cards, source)

    def _tell_planted(self, seat: int, index: int, crop: str, cards: int, source: Source) -> None:
        if cards:
            self.tell(Planted(seat, index, crop, cards, self.farms[seat].fields[index].cards, source))

    def shuffle(self, cards: tuple[str, ...], purpose: str) -> tuple[str, ...]:
        self.shuffles += 1
        return tuple(shuffled(cards, self.seed, purpose, self.shuffles))

    def take(self, count: int) -> Cards:
        """Remove and return up to this many cards from the deck, reshuffling as needed."""
        taken: Cards = ()
        while len(taken) < count:
            if not self.deck:
                self._reshuffle()
            if not self.deck:
                break
            wanted = count - len(taken)
            taken, self.deck = taken + self.deck[:wanted], self.deck[wanted:]
            # A new deck with no cards in it has run out too.
            while not self.deck and not self.last_round:
                self._run_out()
        return taken

    def draw(self, seat: int, count: int, why: Draw) -> None:
        cards = in_order(self.take(count))
        self.change_hand(seat, add=cards)
        self.tell(Drew(seat, len(cards), why, cards))

    def _run_out(self) -> None:
        self.run_outs += 1
        self.tell(DeckRanOut(self.run_outs))
        if self.last_round:
            self.tell(LastRound(self.round))
        else:
            self._reshuffle()

    def _reshuffle(self) -> None:
        if self.burnt:
            self.deck, self.burnt = self.shuffle(self.burnt, "deck"), ()
            self.tell(Reshuffled(len(self.deck)))
