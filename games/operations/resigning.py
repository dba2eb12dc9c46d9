"""Leaving a game for good, so that a bot plays on in the seat."""

from accounts.models import User
from games.lobby import seating
from games.models import Control, Seat, Status
from games.play.codes import Remark
from games.play.locked_table import LockedTable
from games.play.locking import lock_table


def hand_to_bot(locked: LockedTable, seat: Seat) -> None:
    seat.control, seat.vote = Control.RESIGNED, ""
    locked.leave_bot_orders(seat)


def resign(table: int | str, user: User) -> None:
    with lock_table(table) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        hand_to_bot(locked, seat)
        locked.remark(Remark.RESIGNED, seat, tell=True)


def leave_all_tables(user: User) -> None:
    """For an account that is suspended or deleted: leave the waiting rooms, and hand every running seat to a bot."""
    user.invitations.all().delete()
    kept = Seat.objects.filter(user=user, table__status__in=[Status.OPEN, Status.RUNNING])
    for table_id in kept.exclude(control=Control.RESIGNED).order_by("table_id").values_list("table_id", flat=True):
        with lock_table(table_id) as locked:
            for seat in locked.people():
                if seat.user_id == user.pk and locked.table.status == Status.OPEN:
                    seating.vacate(locked, seat)
                elif seat.user_id == user.pk and locked.table.status == Status.RUNNING:
                    hand_to_bot(locked, seat)
                    locked.remark(Remark.RESIGNED, seat, tell=True)
