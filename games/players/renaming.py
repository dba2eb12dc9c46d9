"""A player's change of their own name, which their tables are told of."""

from contextlib import suppress

import msgspec
from django.db import transaction

from accounts import limits
from accounts.models import User
from games.boards.codes import Remark
from games.models import CardViewer, Move, Notice, Status
from games.rules.contract import TABLE
from games.tables.locking import lock_table
from games.tables.seats import resigning


def rename(user: User, name: str) -> None:
    """Store a name that `names.checked` has passed. May raise LimitReached, or IntegrityError if it was just taken."""
    old_name = user.name
    with transaction.atomic():
        limits.spend("rename", user)
        user.username = name
        user.save(update_fields=["username"])
    for table_id in resigning.own_seats(user).order_by("table_id").values_list("table_id", flat=True):
        with suppress(msgspec.DecodeError), lock_table(table_id, by=user) as locked:
            locked.mark_changed()
            if locked.table.status == Status.RUNNING:
                locked.remark(Remark.RENAMED, tell=True, player=user.pk, old_name=old_name)
            elif locked.table.status == Status.OPEN:  # It has no log yet.
                for seat in locked.people():
                    locked.notify(
                        seat, Notice.Kind.TABLE, remark=Remark.RENAMED, seat=TABLE, player=user.pk, old_name=old_name
                    )


def forget_old_names(user: User) -> None:
    """Take a deleted player's earlier names out of the logs and notices of their tables."""
    tables = [
        *user.seats.values_list("table", flat=True),
        *CardViewer.objects.filter(user=user).values_list("table", flat=True),
    ]
    if not user.is_guest:  # A guest has no name, and there are many of them.
        Notice.objects.filter(kind=Notice.Kind.TABLE, details__remark=Remark.RENAMED, details__player=user.pk).delete()
    for entry in Move.objects.filter(table__in=tables, remark=Remark.RENAMED, details__player=user.pk):
        Move.objects.filter(pk=entry.pk).update(details={"player": user.pk, "old_name": ""})
