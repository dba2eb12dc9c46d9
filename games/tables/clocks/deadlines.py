"""What time alone brings about at a table: event cards, reminders, time-outs, and the closing of idle tables."""

from datetime import timedelta

from msgspec.structs import replace

from games.models import Ending, Hold, Notice, Origin, Status, Table
from games.rules.contract import TABLE
from games.tables import attendance, starting
from games.tables.clocks import outages, timeouts, timing
from games.tables.clocks.clock import read_clock
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.results import score_history

OUTAGE_RETRY = timedelta(seconds=30)
"""How long a deadline waits before asking again whether players can reach the site."""
FAR_AHEAD = timedelta(days=1)


def process(due: Table) -> None:
    """Do whatever is due at a table, apart from a bot's move."""
    site_is_up = outages.site_is_up()
    with lock_table(due.pk) as locked:
        table = locked.table
        table.failures, table.last_error = 0, ""
        timing.credit_stops(locked)
        _restart_clocks_from_the_future(locked)
        if table.is_over:
            score_history.store(table)
        elif not table.hold and (prompt := locked.prompts().get(TABLE)):
            locked.act(TABLE, locked.rules.table_action(locked.state, prompt), Origin.TABLE)
        elif not site_is_up:
            locked.not_before = locked.now + OUTAGE_RETRY
        elif table.status == Status.OPEN:
            starting.start_or_expire(locked)
        elif table.status == Status.RUNNING:
            _process_running(locked)


def _process_running(locked: LockedTable) -> None:
    table, idle = locked.table, locked.now - locked.table.active_at
    if table.hold == Hold.ASLEEP and locked.now >= timing.closes_at(locked):
        locked.end(Ending.ABANDONED)
    elif table.hold in ("", Hold.AGREED) and idle >= timing.IDLE_UNTIL_ASLEEP:
        locked.set_hold(Hold.ASLEEP)
        attendance.tell_asleep(locked)
    elif not table.hold:
        timing.update(locked)
        _process_clocks(locked)


def _process_clocks(locked: LockedTable) -> None:
    for seat in locked.seats:
        prompt = locked.prompts().get(seat.number)
        # An earlier seat's time-out may have answered this prompt, or opened one whose clock has yet to start.
        if prompt is None or prompt.id != seat.prompt or seat.deadline is None:
            continue
        reminder = timing.reminder_at(seat, prompt)
        overdue = seat.deadline <= locked.now and timing.is_automatic(locked.table, prompt)
        if overdue:
            timeouts.time_out(locked, seat)
        elif timing.passes_at_once(seat, prompt):
            timeouts.move_for(locked, seat, Origin.BOT)
        elif reminder and reminder <= locked.now:
            timing.set_clock(seat, replace(read_clock(seat.clock), reminded=True))
            locked.notify(seat, Notice.Kind.REMINDER, prompt=prompt.id)


def _restart_clocks_from_the_future(locked: LockedTable) -> None:
    """Restart from now any clock that began in the future, under a wrong system time. It keeps its remaining time."""
    for seat in locked.seats:
        if (clock := timing.clock_of(seat)) and clock.since > locked.now + FAR_AHEAD:
            timing.set_clock(seat, replace(clock, opened=min(clock.opened, locked.now), since=locked.now))
            locked.mark_changed()
