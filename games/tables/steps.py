"""Runs a table's background steps under a lease, and sets aside (pauses) a table whose steps keep failing."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db.models import F, Max

from games.boards.codes import Remark
from games.models import Hold, SiteStop, Status, Table
from games.tables import bot_moves, sql
from games.tables.clocks import deadlines, timing
from games.tables.locking import lock_table
from jaliz_site.leases import DueWork, Rows

LEASE = timedelta(seconds=30)
FAILURES_UNTIL_SET_ASIDE = 5

TABLES = DueWork("process_due", Table, LEASE, attempts_field="failures")
BOTS = DueWork("move_bot", Table, LEASE, due_field="bot_due_at", attempts_field="failures")

logger = logging.getLogger(__name__)


def process_due(table_id: int) -> None:
    """Do whatever is due at a table, apart from a bot's move."""
    TABLES.run(partial(_attempt, deadlines.process, table_id), pk=table_id)


def tables_with_pending_credit(most: int) -> list[int]:
    """The running tables whose clocks have yet to be credited with an outage, or with time that a moderator gave."""
    if not (last_stop := _last_stop()):
        return []
    return list(
        Table.objects.filter(status=Status.RUNNING, stop_seen__lt=last_stop).values_list("pk", flat=True)[:most]
    )


def credit_outage(table_id: int) -> None:
    if SiteStop.objects.filter(pk__gt=Table.objects.filter(pk=table_id).values("stop_seen")).exists():
        with lock_table(table_id) as locked:
            timing.credit_stops(locked)


def move_bot(table_id: int) -> None:
    """Make one decision for one bot."""
    BOTS.run(partial(_attempt, bot_moves.move, table_id), pk=table_id)


def _attempt(step: Callable[[Table], None], table_id: int, _leased: Rows) -> None:
    """Run a step, or set the table aside after too many failures.

    It reads the table by id and not through the lease, since any move rewrites the due times.
    """
    table = sql.select_table(table_id)
    if table.failures > FAILURES_UNTIL_SET_ASIDE:
        _set_aside(table_id)
    else:
        step(table)


def _set_aside(table_id: int) -> None:
    logger.error("Table %s keeps failing, and is set aside for the moderators.", table_id)
    try:
        with lock_table(table_id) as locked:
            locked.set_hold(Hold.SET_ASIDE)
            locked.remark(Remark.SET_ASIDE, tell=True)
    except Exception:  # Storing a locked table needs a state that can be read, and that may be what is broken.
        Table.objects.filter(pk=table_id).update(
            hold=Hold.SET_ASIDE, due_at=None, bot_due_at=None, stop_seen=_last_stop(), version=F("version") + 1
        )


def _last_stop() -> int:
    return int(SiteStop.objects.aggregate(last=Max("pk", default=0))["last"])
