"""Adding and removing the seats of a locked table that has not started."""

from itertools import count
from typing import Any

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.bots.contract import Level
from games.models import Control, Ending, Notice, Seat, Status
from games.rules.contract import TABLE, Refusal
from games.tables.locked_table import LockedTable


def vacate(locked: LockedTable, seat: Seat) -> None:
    locked.seats.remove(seat)
    renumber_seats(locked)
    people = locked.people()
    # A table that an organizer opened has no host, and waits for others.
    if not people and locked.table.host_id:
        close(locked, Ending.CANCELLED)
    elif seat.user_id and seat.user_id == locked.table.host_id:
        locked.table.host = people[0].user
        locked.notify(people[0], Notice.Kind.TABLE, remark=Remark.NEW_HOST, seat=TABLE)


def close(locked: LockedTable, ending: Ending, **details: int | str) -> None:
    locked.table.invitations.all().delete()
    locked.end(ending, **details)


def unseat(locked: LockedTable, seat: Seat) -> None:
    locked.notify(seat, Notice.Kind.TABLE, remark=Remark.UNSEATED, seat=TABLE)
    vacate(locked, seat)


def require_open(locked: LockedTable) -> None:
    if locked.table.status != Status.OPEN:
        raise Refusal(RefusalCode.NOT_OPEN)


def require_host(locked: LockedTable, user: User) -> None:
    if locked.table.host_id != user.pk:
        raise Refusal(RefusalCode.NOT_HOST)
    require_open(locked)


def add_seat(locked: LockedTable, **fields: Any) -> None:
    if len(locked.seats) >= locked.table.size:
        raise Refusal(RefusalCode.FULL)
    number = max((seat.number + 1 for seat in locked.seats), default=0)
    locked.seats.append(Seat(table=locked.table, number=number, confirmed_at=locked.now, **fields))
    renumber_seats(locked)


def add_bot(locked: LockedTable, level: Level) -> None:
    taken = {seat.bot_name for seat in locked.seats if seat.is_bot}
    add_seat(locked, control=Control.BOT, level=level.value, bot_name=next(n for n in count() if n not in taken))


def renumber_seats(locked: LockedTable) -> None:
    for number, seat in enumerate(locked.seats):
        seat.number = number
    locked.table.active_at, locked.table.roll_call_until = locked.now, None
    locked.mark_changed()
