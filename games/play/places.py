"""A finished game's places. They are stored beside the rules' result, and are what every page and mail tells."""

from collections.abc import Mapping, Sequence

from games.models import Control, Seat
from games.rules.contract import Result, ranks


def store(seats: Sequence[Seat], result: Result, knocked_out: Mapping[int, int]) -> None:
    """Fill in each seat's result. Whoever has resigned is placed below all who stayed, whatever their bot scored."""
    places = ranks([(seat.control == Control.RESIGNED, result.scores[seat.number].rank) for seat in seats])
    for seat, score, place in zip(seats, result.scores, places, strict=True):
        seat.rank, seat.score, seat.place, seat.out_after = score.rank, score.total, place, knocked_out.get(seat.number)


def winners(seats: Sequence[Seat]) -> tuple[int, ...]:
    return tuple(seat.number for seat in seats if seat.place == 1)
