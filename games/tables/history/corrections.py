"""Corrects the notices about moves that have been undone."""

from django.db.models import QuerySet

from games.boards.codes import Remark
from games.models import Delivery, Notice, Seat
from games.tables.locked_table import LockedTable


def withdraw_order_notes(locked: LockedTable, seat: Seat, move: int) -> None:
    """Delete the order notes of an undone move, and notify the player of the undo if any may have been sent."""
    notes = Notice.objects.filter(table=locked.table, user=seat.user, kind=Notice.Kind.ORDER, move__gte=move)
    if _may_have_been_sent(notes):
        locked.notify(seat, Notice.Kind.TABLE, remark=Remark.ORDERS_RESTORED, seat=seat.number)
    notes.delete()


def mark_undone(locked: LockedTable, after: int) -> None:
    """Mark the notices of later moves, which then say that they were undone. The rollback itself is told to all."""
    later = list(
        Notice.objects.filter(table=locked.table, kind__in=[Notice.Kind.ORDER, Notice.Kind.MOVED], move__gt=after)
    )
    for notice in later:
        notice.details["undone"] = True
    Notice.objects.bulk_update(later, ["details"])


def _may_have_been_sent(notices: QuerySet[Notice]) -> bool:
    """Whether any of the notices may have gone out. Sent deliveries are deleted, so a routed one with none counts."""
    waiting = Delivery.objects.filter(notice__in=notices).values("notice")
    on_a_channel = notices.filter(is_unrouted=False, user__channels__isnull=False).exclude(pk__in=waiting)
    return notices.filter(sent_at__isnull=False).exists() or on_a_channel.exists()
