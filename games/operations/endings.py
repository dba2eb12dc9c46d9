"""Ending a game early: scored as it stands, or void."""

from contextlib import suppress

from games.history import replay
from games.lobby import seating
from games.models import Ending, Status, Table
from games.operations.holds import forget_failures
from games.operations.moderating import is_readable
from games.play.codes import RefusalCode
from games.play.locked_table import LockedTable
from games.rules.contract import Refusal


def end_as_it_stands(locked: LockedTable, reason: str) -> None:
    locked.require_running()
    forget_failures(locked)
    locked.end(Ending.AS_IT_STOOD, reason=reason)


def can_be_voided(table: Table) -> bool:
    """A game that closed unscored can be too, if it may have put somebody last in ratings or a season."""
    counts = table.is_competitive and table.started_at is not None and table.ending != Ending.VOID
    return counts or table.status != Status.CLOSED


def void(locked: LockedTable, reason: str) -> None:
    """Close a table without a result, or strike out the result that it has. This needs no readable state."""
    table = locked.table
    if not can_be_voided(table):
        raise Refusal(RefusalCode.OVER)
    if table.started_at and not is_readable(table):
        # Its players' pages still need a board to show: the last one that the log can give.
        with suppress(Exception):
            for _entry, state in replay.states(table):
                locked.set_state(state)
    table.result = ""
    for seat in locked.seats:
        seat.rank = seat.place = seat.out_after = seat.score = None
    forget_failures(locked)
    seating.close(locked, Ending.VOID, reason=reason)
