"""Locking a table as a moderator, who must have no stake in its game."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

import msgspec
from django.db.models import Q

from accounts.models import User
from games.models import CardViewer, Seat, Table
from games.rules.contract import Refusal
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table


class ModeratorRefusalCode(StrEnum):
    """Refusal codes that only a moderator meets."""

    OWN_TABLE = "moderator_own_table"
    SEAT_FOR_SELF = "moderator_seat_for_self"
    ALREADY_SO = "moderator_already_so"
    NOBODY_PLAYS = "moderator_nobody_plays"
    MOVED_ON = "moderator_moved_on"
    UNREADABLE = "moderator_unreadable"


def held_seat(user: User, column: str = "pk") -> Q:
    """Selects the rows whose `column` is a table where the user sits or once sat."""
    now = Seat.objects.filter(user=user).values("table_id")
    once = CardViewer.objects.filter(user=user, held_seat=True).values("table_id")
    return Q(**{f"{column}__in": now}) | Q(**{f"{column}__in": once})


def has_sat_at(table: Table, user: User) -> bool:
    return table.seats.filter(user=user).exists() or table.card_viewers.filter(user=user, held_seat=True).exists()


def own_table(user: User, column: str = "pk") -> Q:
    """As `held_seat`, but the seats of the user's bot accounts count too: their owner holds their cards."""
    found = held_seat(user, column)
    for bot in user.bot_accounts.all():
        found |= held_seat(bot, column)
    return found


def is_own_table(table: Table, user: User) -> bool:
    return Table.objects.filter(own_table(user), pk=table.pk).exists()


def is_readable(table: Table) -> bool:
    try:
        table.read_state()
    except msgspec.DecodeError:
        return False
    return True


@contextmanager
def lock_as_moderator(table: int | str, moderator: User) -> Iterator[LockedTable]:
    """`lock_table`, refused to a moderator who sits or once sat at the table, or whose bot account did."""
    try:
        with lock_table(table) as locked:
            if is_own_table(locked.table, moderator):
                raise Refusal(ModeratorRefusalCode.OWN_TABLE)
            yield locked
    except msgspec.DecodeError:
        raise Refusal(ModeratorRefusalCode.UNREADABLE) from None
