"""How a table is set up, and the rule numbers."""

from functools import lru_cache
from typing import Annotated, Final

from msgspec import Meta

from games.rules.contract import Record
from games.rules.jaliz.crops import CROPS, Cards

MIN_SEATS: Final = 3
MAX_SEATS: Final = 7
MAX_ADVANCED_SEATS: Final = 6

# The rulebook's numbers.
FIRST_HAND: Final = 5
FIRST_FIELDS: Final = 2
MARKET_CARDS: Final = 2
PLANT_CARDS: Final = 2
PLANT_CARDS_WITH_TRACTOR: Final = 3
TRACTOR_PRICE: Final = 2
TRACTOR_POINTS: Final = 1
FERTILIZER_PRICE: Final = 2
SEEDS_PRICE: Final = 1
SEEDS_CARDS: Final = 3
MODEL_FARMER_POINTS: Final = 1

MOST_WAITS: Final = 2
"""In one turn."""
FLAGS: Final = ("haggling", "lasting_offers")
"""The fields of `Options` that correct how the game is played. Every new game has them all on."""

Few = Annotated[int, Meta(ge=0, le=20)]
"""Checked when options are read, since a record may hold any."""


@lru_cache
def _crops_between(lowest: int, highest: int) -> Cards:
    return tuple(crop.id for crop in CROPS.values() if lowest <= crop.number <= highest)


class Numbers(Record, frozen=True):
    """The numbers that are not from the rulebook and so may be corrected. Each game keeps its own copy."""

    # From the peer implementation.
    crops_in_play: tuple[tuple[int, int, int], ...] = ((3, 7, 15), (4, 6, 15), (5, 6, 16), (6, 6, 17), (7, 6, 18))
    """(seats, the lowest crop number, the highest)."""
    refill: Few = 2
    large_table: Few = 5
    large_table_refill: Few = 3
    third_field_price: Few = 3
    third_field_points: Few = 2
    run_outs: Few = 2
    """The round in which the deck has run out this many times is the last."""
    final_cards: Few = 2
    final_cards_with_tractor: Few = 3

    # Our rulings.
    token_points: Few = 1
    open_offers: Few = 3
    """For each buyer, in one market."""
    open_asks: Few = 4
    swaps: Few = 5
    """All that a player may propose on one Shopping day, which is why the day ends."""
    cards_asked: Few = 8
    """The most that an ask or a swap may want from a hand that its author cannot see."""
    offers_a_turn: Few = 10
    """All that one seat may make in one market, counters and withdrawn ones included."""
    harvest_out_of_turn: bool = True
    """Without it, a field is harvested out of turn only to make room for a card from a deal."""

    def __post_init__(self) -> None:
        if [row[0] for row in self.crops_in_play] != list(range(MIN_SEATS, MAX_SEATS + 1)):
            raise ValueError(f"crops_in_play needs a row for each number of seats from {MIN_SEATS} to {MAX_SEATS}")
        if not all(self.crops(seats) for seats, _lowest, _highest in self.crops_in_play):
            raise ValueError("crops_in_play leaves a table without any crop")

    def crops(self, seats: int) -> Cards:
        _seats, lowest, highest = self.crops_in_play[seats - MIN_SEATS]
        return _crops_between(lowest, highest)

    def cards(self, seats: int) -> Cards:
        return tuple(crop for crop in self.crops(seats) for _ in range(CROPS[crop].number))

    def draws(self, seats: int) -> int:
        return self.large_table_refill if seats >= self.large_table else self.refill


class Options(Record, frozen=True):
    advanced: Annotated[bool, Meta(description="the advanced game, with event cards")] = False
    tokens: Annotated[bool, Meta(description="play with credit tokens, as is usual")] = True
    numbers: Numbers = Numbers()

    # Flags. Stored options that lack one mean the rule as it was before it.
    haggling: bool = False
    """Counter-offers, offers apart from waiting, a second wait, and a fallback that is worked out afresh."""
    lasting_offers: bool = False
    """A countered offer stands until its buyer changes it, and a player's own offers silence their orders."""
