"""Who may take a seat."""

from collections.abc import Iterable

from django.db.models import Q, Sum

from accounts.models import User
from games.models import Block, Control, Insider, Seat, Status
from games.play.codes import RefusalCode
from games.play.locked_table import LockedTable
from games.rules.contract import Refusal

MOST_TABLES = 50
"""Open or running, for one player."""
MOST_OPEN_TABLES = 10
"""Hosted by one player and not yet started."""
MOST_GUEST_TABLES = 3
DECISIONS_TO_JUDGE = 10


def reliability(user: User) -> int | None:
    """The per cent of timed decisions made on time; None for a player with too few to tell."""
    on_time = late = 0
    for record in (Seat.objects.filter(user=user), Insider.objects.filter(user=user)):
        sums = record.aggregate(in_time=Sum("on_time", default=0), missed=Sum("late", default=0))
        on_time, late = on_time + sums["in_time"], late + sums["missed"]
    if on_time + late < DECISIONS_TO_JUDGE and late < 2:
        return None
    return 100 * on_time // (on_time + late)


def blocked_between(user: User, others: Iterable[int | None]) -> bool:
    ids = [other for other in others if other]
    return Block.objects.filter(Q(by=user, user__in=ids) | Q(user=user, by__in=ids)).exists()


def check_room_for_table(user: User) -> None:
    if user.is_suspended or not user.is_active:
        raise Refusal(RefusalCode.SUSPENDED)
    most = MOST_GUEST_TABLES if user.is_guest else MOST_TABLES
    playing = user.seats.filter(table__status__in=[Status.OPEN, Status.RUNNING]).exclude(control=Control.RESIGNED)
    if playing.count() >= most:
        raise Refusal(RefusalCode.TOO_MANY_TABLES, most=most)


def check_may_sit(locked: LockedTable, user: User) -> None:
    if user.is_guest:
        raise Refusal(RefusalCode.GUEST)
    if any(seat.user_id == user.pk for seat in locked.seats):
        raise Refusal(RefusalCode.ALREADY_SEATED)
    if locked.table.insiders.filter(user=user).exists():
        raise Refusal(RefusalCode.INSIDER)
    if blocked_between(user, (seat.user_id for seat in locked.people())):
        raise Refusal(RefusalCode.CANNOT_JOIN)
    check_room_for_table(user)
