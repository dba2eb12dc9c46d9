"""The range of each number that a table may set for itself."""

from typing import Final, NamedTuple

from games.rules.jaliz.options import FIRST_HAND, MARKET_CARDS, Numbers
from games.rules.jaliz.refusals import Code, require

FEWEST_CROPS: Final = 4
"""With fewer, a player with three fields would never have to harvest or trade."""
ROUNDS_IN_THE_DECK: Final = 2
"""After the deal, the deck must last this many rounds."""


class Range(NamedTuple):
    least: int
    most: int


RANGES: Final = {
    "refill": Range(1, 5),
    "large_table": Range(3, 8),
    "large_table_refill": Range(1, 5),
    "third_field_price": Range(0, 8),
    "third_field_points": Range(0, 5),
    "run_outs": Range(1, 4),
    "final_cards": Range(0, 5),
    "final_cards_with_tractor": Range(0, 6),
    "token_points": Range(1, 3),
    "open_offers": Range(1, 6),
    "open_asks": Range(1, 6),
    "offers_a_turn": Range(4, 20),
    "swaps": Range(1, 10),
    "cards_asked": Range(2, 12),
}
"""By the name of its field in `Numbers`."""


def cards_needed(numbers: Numbers, seats: int) -> int:
    return seats * (FIRST_HAND + ROUNDS_IN_THE_DECK * (MARKET_CARDS + numbers.draws(seats)))


def check_numbers(numbers: Numbers, seats: int) -> None:
    """Refuse numbers that are out of range, or that leave this many seats too few cards."""
    for name, (least, most) in RANGES.items():
        require(least <= getattr(numbers, name) <= most, Code.NUMBER_OUT_OF_RANGE, name=name, least=least, most=most)
    require(numbers.final_cards <= numbers.final_cards_with_tractor, Code.TRACTOR_PLANTS_FEWER)
    require(len(numbers.crops(seats)) >= FEWEST_CROPS, Code.TOO_FEW_CROPS, seats=seats, least=FEWEST_CROPS)
    cards, needed = len(numbers.cards(seats)), cards_needed(numbers, seats)
    require(cards >= needed, Code.DECK_TOO_SMALL, seats=seats, cards=cards, least=needed)
