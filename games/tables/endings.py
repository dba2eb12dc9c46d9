"""Ending a game early: scored as it stands, or void."""

from contextlib import suppress
from typing import NamedTuple

from games.boards.codes import RefusalCode
from games.models import Ending, Status, Table
from games.rules.contract import Refusal
from games.tables.history import log, replay
from games.tables.holds import forget_failures
from games.tables.locked_table import LockedTable
from games.tables.moderating import is_readable
from games.tables.results import verdict
from games.tables.seats import seating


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


class Outcome(NamedTuple):
    sentence: str
    rows: list[verdict.Row]


def outcome_if_ended(table: Table) -> Outcome | None:
    """The result that ending a running game now would give; None if its state cannot be read. Nothing is stored."""
    if table.status != Status.RUNNING or not is_readable(table):
        return None
    draft = LockedTable(Table.objects.get(pk=table.pk))
    draft.end(Ending.AS_IT_STOOD)
    reader = log.reader_at(draft.seats, None)
    return Outcome(verdict.sentence(draft.table, draft.seats, reader), verdict.rows(draft.table, draft.seats))
