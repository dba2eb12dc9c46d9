"""The placings of a finished table's original players, as ratings and seasons count them."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Ending, Seat, Table
from games.rules.contract import ranks
from games.tables.results import places
from games.tables.seats import holders


class Finish(NamedTuple):
    """How the first holder of a seat did. `user_id` is None for a bot."""

    user_id: int | None
    level: str
    place: int
    forfeited: bool


def finishes(table: Table, seats: Sequence[Seat]) -> list[Finish]:
    """In seat order; none for a game that is void, or that closed unscored with nobody to blame.

    At a table that closed unscored, all who stayed share the first place.
    """
    if not table.is_over or table.started_at is None or table.ending == Ending.VOID:
        return []
    forfeited = places.forfeits(table, seats)
    first_holders = {each.seat: each.user_id for each in holders.former_holders(table, 0)}
    order = [seat.place for seat in seats if seat.place]
    if not order:
        gave_up = _gave_up(table, seats)
        if not forfeited and not gave_up:
            return []
        order = ranks([(seat.number in forfeited, seat.number in gave_up) for seat in seats])
        forfeited |= gave_up
    return [
        Finish(first_holders.get(seat.number, seat.user_id), seat.level, place, seat.number in forfeited)
        for seat, place in zip(seats, order, strict=True)
    ]


def _gave_up(table: Table, seats: Sequence[Seat]) -> set[int]:
    """The seats of those who let the table sleep until it closed, or of one who cancelled it, alone among bots."""
    people = {seat.number for seat in seats if seat.has_player}
    if table.ending == Ending.ABANDONED:
        return people
    has_bots = any(seat.is_bot for seat in seats)
    return people if table.ending == Ending.CANCELLED and has_bots and len(people) == 1 else set()
