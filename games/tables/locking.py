"""Locking a table for one transaction, and storing what was done to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from games.models import Notice
from games.tables import attendance, sql
from games.tables.clocks import timing
from games.tables.locked_table import LockedTable


@contextmanager
def lock_table(table: int | str, *, by: User | None = None) -> Iterator[LockedTable]:
    """Lock a table by id or code in a transaction, and save its changes on exit. Raises `Table.DoesNotExist`.

    An exception saves nothing. `by` is the acting player, who is not notified of their own action.
    """
    with transaction.atomic():
        locked = LockedTable(sql.select_table_for_update(table))
        last_move = locked.table.last_move
        yield locked
        attendance.update(locked)
        timing.update(locked)
        if by:
            _hide_own_news(locked, by, last_move)
        locked.store()


def _hide_own_news(locked: LockedTable, user: User, last_move_before: int) -> None:
    locked.notices = [each for each in locked.notices if (each.user_id, each.kind) != (user.pk, Notice.Kind.TABLE)]
    for seat in locked.seats:
        if seat.user_id == user.pk and seat.seen_move == last_move_before:
            seat.seen_move = locked.table.last_move
