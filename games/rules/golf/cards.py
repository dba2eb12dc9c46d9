"""The cards. Suits play no part in Golf, so a card is its rank."""

from typing import Final

JOKER: Final = "*"

POINTS: Final = {"A": 1, **{str(number): number for number in range(2, 11)}, "J": 11, "Q": 12, "K": 0, JOKER: -3}

Cards = tuple[str, ...]

Faces = tuple[str | None, ...]
"""A board as everybody sees it, row by row: None is a face-down card."""

_TWO_DECKS: Final = tuple(rank for rank in POINTS for _ in range(4 if rank == JOKER else 8))
_MOST_DEALT_FROM_TWO_DECKS: Final = 54


def full_deck(seats: int, board: int) -> Cards:
    """Every card in the game, in a fixed order."""
    return _TWO_DECKS * (2 if seats * board > _MOST_DEALT_FROM_TWO_DECKS else 1)
