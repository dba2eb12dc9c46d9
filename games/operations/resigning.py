"""Leaving a game for good, so that a bot plays on in the seat."""

from datetime import datetime

from django.db.models import QuerySet

from accounts.models import User
from games.lobby import invitations, seating
from games.models import Control, Seat, Status
from games.play.codes import Remark
from games.play.locked_table import LockedTable
from games.play.locking import lock_table


def hand_to_bot(locked: LockedTable, seat: Seat) -> None:
    seat.control, seat.vote = Control.RESIGNED, ""
    locked.leave_bot_orders(seat)


def resign(table: int | str, user: User) -> None:
    with lock_table(table, by=user) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        hand_to_bot(locked, seat)
        locked.remark(Remark.RESIGNED, seat, tell=True)


def leave_all_tables(user: User, *, until: datetime | None = None) -> None:
    """Leave every waiting room, and hand every running seat to a bot, for a deletion or a suspension.

    With `until`, the seats are kept for the player, and a game that has nobody else in it waits for them.
    """
    for table_id in user.invitations.order_by("table_id").values_list("table_id", flat=True):
        invitations.drop_invitation(table_id, user, user.pk)
    for table_id in own_seats(user).order_by("table_id").values_list("table_id", flat=True):
        with lock_table(table_id) as locked:
            seat = next((seat for seat in locked.seats if seat.user_id == user.pk), None)
            if seat and locked.table.status == Status.OPEN:
                seating.vacate(locked, seat)
            elif seat and locked.table.status == Status.RUNNING and (seat.is_kept or seat.kept_until):
                if seat.is_kept:
                    hand_to_bot(locked, seat)
                    locked.remark(Remark.RESIGNED, seat, tell=True)
                seat.kept_until = until


def own_seats(user: User) -> QuerySet[Seat]:
    """The player's seats at tables that are not over, but for those that they have given up for good."""
    seats = user.seats.filter(table__status__in=[Status.OPEN, Status.RUNNING])
    return seats.exclude(control=Control.RESIGNED, kept_until=None)
