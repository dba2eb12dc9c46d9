"""A moderator's pause, and lifting any hold on a table."""

from collections.abc import Iterable

from games.boards.codes import RefusalCode, Remark
from games.models import Hold, Seat
from games.rules.contract import Refusal
from games.tables.clocks import timing
from games.tables.locked_table import LockedTable
from games.tables.moderating import ModeratorRefusalCode


def pause(locked: LockedTable, reason: str) -> None:
    locked.require_running()
    if locked.table.hold == Hold.MODERATOR:
        raise Refusal(RefusalCode.PAUSED)
    _renew_unstopped_clocks(locked)
    locked.set_hold(Hold.MODERATOR)
    locked.remark(Remark.HELD, tell=True, reason=reason)


def resume(locked: LockedTable, reason: str) -> None:
    """Resume a paused table, whatever paused it. A table that was set aside gets its failure count reset."""
    locked.require_running()
    if not locked.table.hold:
        raise Refusal(RefusalCode.NOT_PAUSED)
    if is_deserted(locked.table.hold, locked.seats):
        raise Refusal(ModeratorRefusalCode.NOBODY_PLAYS)
    _renew_unstopped_clocks(locked)
    forget_failures(locked)
    locked.set_hold(None)
    locked.remark(Remark.RELEASED, tell=True, reason=reason)


def is_deserted(hold: str, seats: Iterable[Seat]) -> bool:
    """Whether the table sleeps with no person at it, so that only a player's return can wake it."""
    return hold == Hold.ASLEEP and all(seat.bot_plays for seat in seats)


def _renew_unstopped_clocks(locked: LockedTable) -> None:
    """Restart the clocks of a table that was too broken to stop them when it was set aside."""
    for seat in locked.seats if locked.table.hold else ():
        if seat.deadline:
            timing.set_clock(seat, None)


def forget_failures(locked: LockedTable) -> None:
    locked.table.failures, locked.table.last_error = 0, ""
