"""How a table is set up, and the rule numbers."""

from typing import Final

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


class Numbers(Record, frozen=True):
    """The numbers that are not from the rulebook and so may be corrected. Each game keeps its own copy."""

    # From the peer implementation.
    crops_in_play: tuple[tuple[int, int, int], ...] = ((3, 7, 15), (4, 6, 15), (5, 6, 16), (6, 6, 17), (7, 6, 18))
    """(seats, the lowest crop number, the highest)."""
    refill: int = 2
    large_table: int = 5
    large_table_refill: int = 3
    third_field_price: int = 3
    third_field_points: int = 2
    run_outs: int = 2
    """The round in which the deck has run out this many times is the last."""
    final_cards: int = 2
    final_cards_with_tractor: int = 3

    # Our rulings.
    token_points: int = 1
    open_offers: int = 3
    """For each buyer, in one market."""
    open_asks: int = 4
    swaps: int = 5
    """All that a player may propose on one Shopping day, which is why the day ends."""
    cards_asked: int = 8
    """The most that an ask or a swap may want from a hand that its author cannot see."""

    def crops(self, seats: int) -> Cards:
        lowest, highest = next((low, high) for count, low, high in self.crops_in_play if count == seats)
        return tuple(crop.id for crop in CROPS.values() if lowest <= crop.number <= highest)

    def cards(self, seats: int) -> Cards:
        return tuple(crop for crop in self.crops(seats) for _ in range(CROPS[crop].number))

    def draws(self, seats: int) -> int:
        return self.large_table_refill if seats >= self.large_table else self.refill


class Options(Record, frozen=True):
    advanced: bool = False
    tokens: bool = True
    numbers: Numbers = Numbers()
