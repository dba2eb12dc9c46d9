"""A moderator's say over deadlines: more time, a forced move, an excused miss."""

from datetime import timedelta

from games.boards.codes import RefusalCode, Remark
from games.models import Origin, Seat
from games.rules.contract import Refusal
from games.tables.clocks import timeouts, timing
from games.tables.locked_table import LockedTable
from games.tables.moderating import ModeratorRefusalCode
from games.tables.seats import control


def _require_awaited(locked: LockedTable, seat: Seat) -> None:
    locked.require_running()
    if not seat.clock:
        raise Refusal(RefusalCode.NOT_WAITING)


def extend(locked: LockedTable, seat: Seat, extra: timedelta, reason: str) -> None:
    """Add time to a seat's clock; to one that has run out, counted from now."""
    _require_awaited(locked, seat)
    timing.add_time(locked, seat, extra)
    locked.remark(Remark.EXTENDED, seat, tell=True, seconds=int(extra.total_seconds()), reason=reason)


def force_move(locked: LockedTable, seat: Seat, reason: str) -> None:
    """Make the cautious move. It counts against the player only if their time had run out."""
    _require_awaited(locked, seat)
    if locked.table.is_paused:
        raise Refusal(RefusalCode.PAUSED)
    timing.credit_stops(locked)
    if seat.deadline and seat.deadline <= locked.now and locked.prompts()[seat.number].required:
        seat.misses += 1
        seat.late += 1
    locked.remark(Remark.MOVE_FORCED, seat, tell=True, reason=reason)
    timeouts.move_for(locked, seat, Origin.MODERATOR)


def excuse(locked: LockedTable, seat: Seat, reason: str) -> None:
    """Strike one miss from a player's record, and give them back a seat that a bot took over for it."""
    if not seat.late:
        raise Refusal(ModeratorRefusalCode.ALREADY_SO)
    seat.late -= 1
    seat.misses = max(seat.misses - 1, 0)
    control.end_absence(seat)
    locked.remark(Remark.EXCUSED, seat, tell=True, reason=reason)
