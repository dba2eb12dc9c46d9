"""Holidays, which stop a player's clocks at every table."""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import Holiday, Notice, Seat, Status
from games.rules.contract import Refusal
from games.tables.clocks import timing
from games.tables.clocks.clock import read_clock
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table

ALLOWANCE = timedelta(days=30)
"""In any 365 days."""
AUTOMATIC = timedelta(days=2)
_TIME_TO_MOVE = timedelta(hours=1)


def time_left(user: User) -> timedelta:
    year_ago = timezone.now() - timedelta(days=365)
    taken = (holiday.end - max(holiday.start, year_ago) for holiday in user.holidays.filter(end__gt=year_ago))
    return max(ALLOWANCE - sum(taken, timedelta()), timedelta())


def days_left(user: User) -> int:
    """To the nearest day, so that a holiday that was ended at once costs none."""
    return round(time_left(user) / timedelta(days=1))


def begin(user: User, days: int) -> None:
    with transaction.atomic():
        player = User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if player.on_holiday:
            raise Refusal(RefusalCode.ON_HOLIDAY)
        if not 1 <= days <= days_left(player):
            raise Refusal(RefusalCode.HOLIDAY_TOO_LONG, days=days_left(player))
        _book(user, timezone.now(), timedelta(days=days), automatic=False)
    _update_clocks(user)


def end(user: User) -> None:
    """End a player's holiday early. The unused time can be taken later."""
    now = timezone.now()
    with transaction.atomic():
        _set_until(user, None)
        user.holidays.filter(end__gt=now).update(end=now)
    _update_clocks(user)


def take_in_place_of_miss(locked: LockedTable, seat: Seat) -> bool:
    """Start a short automatic holiday instead of a missed deadline, if the player opted in.

    At most once per prompt, and not after a miss.
    """
    user, clock = seat.user, read_clock(seat.clock)
    if user is None or not user.auto_holiday or clock.rested or seat.misses:
        return False
    # Another table's deadline may be starting the same holiday.
    player = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if player.on_holiday:
        user.holiday_until = player.holiday_until
    elif (length := min(AUTOMATIC, time_left(user))) >= _TIME_TO_MOVE:
        _book(user, locked.now, length, automatic=True)
        transaction.on_commit(partial(_update_clocks, user))
    else:
        return False
    # Without a little time on the clock, coming home early would be an instant miss.
    timing.set_clock(seat, replace(clock.extended(locked.now, _TIME_TO_MOVE.total_seconds()), rested=True))
    locked.remark(Remark.HOLIDAY, seat)
    locked.notify(seat, Notice.Kind.TABLE, remark=Remark.HOLIDAY, seat=seat.number)
    return True


def _book(user: User, start: datetime, length: timedelta, *, automatic: bool) -> None:
    Holiday.objects.create(user=user, start=start, end=start + length, automatic=automatic)
    _set_until(user, start + length)


def _set_until(user: User, until: datetime | None) -> None:
    user.holiday_until = until
    user.save(update_fields=["holiday_until"])


def _update_clocks(user: User) -> None:
    """Apply a change of holiday to the player's clocks. Saving a table does that too, so a skipped one catches up."""
    for table_id in user.seats.filter(table__status=Status.RUNNING).values_list("table_id", flat=True):
        with lock_table(table_id) as locked:
            locked.mark_changed()
