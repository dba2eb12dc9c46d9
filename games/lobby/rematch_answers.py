"""A rematch's waiting room: telling its host once everybody has answered, and starting with bots in the empty seats."""

from accounts.models import User
from games.bots.contract import Level
from games.models import Notice, Table
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.seats.seating import add_bot, require_host
from games.tables.starting import start_or_call_roll


def is_rematch(table: Table) -> bool:
    return Table.objects.filter(rematch=table).exists()


def is_answered(table: Table, seated: int) -> bool:
    """Whether it is a rematch with empty seats, for which no invitation is open."""
    return seated < table.size and is_rematch(table) and not table.invitations.exists()


def tell_host_if_answered(locked: LockedTable) -> None:
    if locked.table.host and is_answered(locked.table, len(locked.seats)):
        locked.notify(locked.seat_of(locked.table.host), Notice.Kind.REMATCH)


def start_with_bots(table: int | str, host: User) -> None:
    with lock_table(table) as locked:
        require_host(locked, host)
        while len(locked.seats) < locked.table.size:
            add_bot(locked, Level.NORMAL)
        seat = locked.seat_of(host)
        seat.confirmed_at = seat.present_at = locked.now
        start_or_call_roll(locked)
