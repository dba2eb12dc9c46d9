"""Tells a rematch's host once everybody has answered."""

from games.models import Notice, Table
from games.tables.locked_table import LockedTable


def is_rematch(table: Table) -> bool:
    return Table.objects.filter(rematch=table).exists()


def is_answered(table: Table, seated: int) -> bool:
    """Whether it is a rematch with empty seats, for which no invitation is open."""
    return seated < table.size and is_rematch(table) and not table.invitations.exists()


def tell_host_if_answered(locked: LockedTable) -> None:
    if locked.table.host and is_answered(locked.table, len(locked.seats)):
        locked.notify(locked.seat_of(locked.table.host), Notice.Kind.REMATCH)
