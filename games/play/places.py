"""A finished game's places. They are stored beside the rules' result, and are what every page and mail tells."""

from collections.abc import Collection, Mapping, Sequence

import msgspec

from games.models import Control, Seat, Table
from games.rules.contract import Result, ranks


def store(
    seats: Sequence[Seat], result: Result, knocked_out: Mapping[int, int], forfeited: Collection[int] = ()
) -> None:
    """Fill in each seat's result. Whoever has resigned is placed below all who stayed, whatever their bot scored.

    The `forfeited` seats share the last place.
    """
    places = ranks(
        [
            (True, 0)
            if seat.number in forfeited
            else (seat.control == Control.RESIGNED, result.scores[seat.number].rank)
            for seat in seats
        ]
    )
    for seat, score, place in zip(seats, result.scores, places, strict=True):
        seat.rank, seat.score, seat.place, seat.out_after = score.rank, score.total, place, knocked_out.get(seat.number)


def forfeits(table: Table, seats: Sequence[Seat]) -> set[int]:
    """At a rated table or a season's, the seats whose first player has resigned, is away or was replaced."""
    if not table.is_competitive:
        return set()
    handovers = msgspec.json.decode(table.handovers) if table.handovers else []
    replaced = {handover["seat"] for handover in handovers if handover["user_id"]}
    return replaced | {seat.number for seat in seats if seat.control in (Control.RESIGNED, Control.AWAY)}


def winners(seats: Sequence[Seat]) -> tuple[int, ...]:
    return tuple(seat.number for seat in seats if seat.place == 1)
