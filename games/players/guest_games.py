"""Moving the games of a guest or a newcomer to the account that they have signed in to."""

from typing import NamedTuple

import msgspec

from accounts.models import User
from games.boards.codes import Remark
from games.models import Seat, Status
from games.tables import admission
from games.tables.locking import lock_table


class Moved(NamedTuple):
    """How many games came along, and how many stayed behind."""

    kept: int
    left: int


def move_all(guest: User, user: User) -> Moved:
    # The newest first, in case the account has room for only some.
    tables = list(guest.seats.order_by("-table_id").values_list("table_id", flat=True))
    kept = sum(_move(table_id, guest, user) for table_id in tables)
    return Moved(kept, len(tables) - kept)


def _move(table_id: int, guest: User, user: User) -> bool:
    try:
        with lock_table(table_id) as locked:
            table, seat = locked.table, next((seat for seat in locked.seats if seat.user_id == guest.pk), None)
            others = [other for other in locked.seats if other is not seat]
            if seat is None or _is_silenced(guest, others) or not admission.could_have_sat(table, others, user):
                return False
            seat.user = user
            if table.host_id == guest.pk:
                table.host = user
            table.invitations.filter(user=user).delete()
            table.notices.filter(user=guest).update(user=user)
            table.chat_version += table.messages.filter(user=guest).update(user=user)
            if any(other.user_id for other in others) and table.status == Status.RUNNING:
                locked.remark(Remark.SIGNED_IN, seat, player=guest.pk)
            locked.mark_changed()
    except msgspec.DecodeError:  # A table that cannot be read must not keep anybody from signing in.
        return False
    return True


def _is_silenced(guest: User, others: list[Seat]) -> bool:
    """Whether these players are spared the guest's chat, by a mute or a block that a change of account would undo."""
    people = [seat.user_id for seat in others if seat.user_id]
    return bool(people) and (guest.is_muted or guest.blocked_by.filter(by__in=people).exists())
