"""What a recovery link means for its player's tables."""

from contextlib import suppress

import msgspec
from django.db.models import QuerySet

from accounts.models import User
from games.boards.codes import Remark
from games.models import CardViewer, Notice, Seat, Status
from games.rules.contract import TABLE
from games.tables.locking import lock_table
from games.tables.seats import resigning


def share_running_table(operator: User, player: User) -> bool:
    """Whether the two, or their bot accounts, sit in one running game, where the link would show a hand."""
    return _seats_of(player).filter(table__status=Status.RUNNING, table__seats__in=_seats_of(operator)).exists()


def _seats_of(user: User) -> QuerySet[Seat]:
    return Seat.objects.filter(user__in=[user, *user.bot_accounts.all()])


def log_at_tables(player: User, operator: User, remark: Remark) -> None:
    """Announce a recovery link at the tables of the player and their bots.

    The operator, who could have used the link, is barred from sitting at the running ones.
    """
    seats = (seat for account in (player, *player.bot_accounts.all()) for seat in resigning.own_seats(account))
    for table_id in sorted({seat.table_id for seat in seats}):
        with suppress(msgspec.DecodeError), lock_table(table_id) as locked:
            if locked.table.status == Status.RUNNING:
                CardViewer.objects.get_or_create(table=locked.table, user=operator)
                locked.remark(remark, tell=True, player=player.pk)
            elif locked.table.status == Status.OPEN:  # It has no log yet.
                for seat in locked.people():
                    locked.notify(seat, Notice.Kind.TABLE, remark=remark, seat=TABLE, player=player.pk)
