"""Counts a table's votes, and stops a game that nobody is playing.

Every transaction on a table ends with `update`, so it holds however somebody came to leave.
"""

from collections.abc import Sequence
from datetime import timedelta

from games.boards.codes import Remark
from games.models import Ending, Hold, Season, Seat, Status, Vote
from games.tables.clocks import timing
from games.tables.locked_table import LockedTable


def update(locked: LockedTable) -> None:
    if locked.table.status == Status.RUNNING:
        count_votes(locked)
    if locked.table.status == Status.RUNNING:
        _stop_if_deserted(locked)


def voters(seats: Sequence[Seat], wish: Vote) -> list[Seat]:
    """The seats that must agree: to cancelling every player, and to a pause those not away or on holiday."""
    people = [seat for seat in seats if seat.has_player]
    if wish == Vote.CANCEL:
        return people
    return [seat for seat in people if not seat.bot_plays and (seat.vote == wish or not seat.on_holiday)]


def count_votes(locked: LockedTable) -> None:
    """Pause or cancel the game if all who have a say have voted for that."""

    def is_agreed(wish: Vote) -> bool:
        return {seat.vote for seat in voters(locked.seats, wish)} == {wish}

    if is_agreed(Vote.CANCEL):
        locked.end(Ending.CANCELLED)
    elif is_agreed(Vote.PAUSE):
        locked.set_hold(Hold.AGREED)
        locked.remark(Remark.PAUSED, tell=True)


def _stop_if_deserted(locked: LockedTable) -> None:
    """Close a table that everybody has left, or let it sleep if they may return. Bots never play on alone."""
    if not locked.people() and not any(seat.kept_until for seat in locked.seats):
        locked.end(Ending.ABANDONED)
    elif not locked.table.hold and all(seat.bot_plays for seat in locked.seats):
        locked.set_hold(Hold.ASLEEP)
        if locked.people():
            tell_asleep(locked)


def tell_asleep(locked: LockedTable) -> None:
    """Say that the table sleeps, and when it ends unless somebody returns: a season's round may end first."""
    ends = locked.table.pairings.filter(round__season__stage=Season.Stage.RUNNING).values_list(
        "round__ends_at", flat=True
    )
    left = max(min([timing.closes_at(locked), *ends]) - locked.now, timedelta())
    locked.remark(Remark.ASLEEP, tell=True, closes_in=int(left.total_seconds()))
