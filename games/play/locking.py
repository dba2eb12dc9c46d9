"""Locking a table for one transaction, and storing what was done to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.play import sql, timing
from games.play.locked_table import LockedTable


@contextmanager
def lock_table(table: int | str) -> Iterator[LockedTable]:
    """Lock a table, given its id or code. An exception stores nothing. Raises `Table.DoesNotExist`."""
    with transaction.atomic():
        locked = LockedTable(sql.select_table_for_update(table))
        yield locked
        locked.stop_if_deserted()
        timing.update(locked)
        locked.store()
