"""A moderator's pause, and lifting any hold on a table."""

from games.boards.codes import RefusalCode, Remark
from games.models import Hold
from games.rules.contract import Refusal
from games.tables.clocks import timing
from games.tables.locked_table import LockedTable


def pause(locked: LockedTable, reason: str) -> None:
    locked.require_running()
    if locked.table.hold == Hold.MODERATOR:
        raise Refusal(RefusalCode.PAUSED)
    _renew_unstopped_clocks(locked)
    locked.set_hold(Hold.MODERATOR)
    locked.remark(Remark.HELD, tell=True, reason=reason)


def resume(locked: LockedTable, reason: str) -> None:
    """Lift any hold. The workers start afresh on a table that was set aside."""
    locked.require_running()
    if not locked.table.hold:
        raise Refusal(RefusalCode.NOT_PAUSED)
    _renew_unstopped_clocks(locked)
    forget_failures(locked)
    locked.set_hold(None)
    locked.remark(Remark.RELEASED, tell=True, reason=reason)


def _renew_unstopped_clocks(locked: LockedTable) -> None:
    """Restart the clocks of a table that was too broken to stop them when it was set aside."""
    for seat in locked.seats if locked.table.hold else ():
        if seat.deadline:
            timing.set_clock(seat, None)


def forget_failures(locked: LockedTable) -> None:
    locked.table.failures, locked.table.last_error = 0, ""
