"""A finished game's places. They are stored beside the rules' result, and are what every page and mail tells."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec
from django.db.models import Q

from accounts.models import User
from games.models import Control, Seat, Table
from games.rules.contract import Result, Rules, ranks


def store(
    seats: Sequence[Seat], result: Result, knocked_out: Mapping[int, int], forfeited: Collection[int] = ()
) -> None:
    """Fill in each seat's result. Whoever has resigned is placed below all who stayed, whatever their bot scored.

    The `forfeited` seats share the last place. If nobody stayed, all are last, and so nobody has won.
    """
    places = ranks(
        [(True, 0) if seat.number in forfeited else (seat.has_left, result.scores[seat.number].rank) for seat in seats]
    )
    if all(seat.has_left or seat.number in forfeited for seat in seats):
        places = [len(seats)] * len(seats)
    for seat, score, place in zip(seats, result.scores, places, strict=True):
        seat.rank, seat.score, seat.place, seat.out_after = score.rank, score.total, place, knocked_out.get(seat.number)


def can_be_scored_early(rules: Rules[Any, Any, Any], state: Any) -> bool:
    """Whether a game that is cut short has a result: a whole round has been played, and somebody is behind."""
    return rules.round(state) > 1 and any(score.rank > 1 for score in rules.result(state).scores)


def forfeits(table: Table, seats: Sequence[Seat]) -> set[int]:
    """At a rated table or a season's, the seats whose first player has resigned, is away or was replaced."""
    if not table.is_competitive:
        return set()
    gone = {seat.number for seat in seats if seat.control in (Control.RESIGNED, Control.AWAY)}
    return gone | replaced(table)


def substitute_seats(users: Collection[User]) -> list[int]:
    """The ids of the seats that these players took over at such tables. The last place there is not their own."""
    taken_over = Seat.objects.filter(Q(table__rated=True) | Q(table__season__isnull=False), user__in=users)
    rows = taken_over.exclude(table__handovers="").values_list("pk", "number", "table__handovers")
    return [pk for pk, number, handovers in rows if number in _replaced(handovers)]


def replaced(table: Table) -> set[int]:
    """The seats that a person has lost to another."""
    return _replaced(table.handovers)


def _replaced(handovers: str) -> set[int]:
    return {each["seat"] for each in msgspec.json.decode(handovers or "[]") if each["user_id"]}


def winners(seats: Sequence[Seat]) -> tuple[int, ...]:
    return tuple(seat.number for seat in seats if seat.place == 1)
