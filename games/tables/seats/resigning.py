"""Leaving a game for good, so that a bot plays on in the seat."""

from django.db.models import QuerySet

from accounts.models import User
from games.models import Control, Departure, Seat, Status
from games.tables.locking import lock_table
from games.tables.seats import control


def resign(table: int | str, user: User) -> None:
    with lock_table(table, by=user) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        control.hand_to_bot(locked, seat, Departure.RESIGNED)


def own_seats(user: User) -> QuerySet[Seat]:
    """The player's seats at tables that are not over, but for those that they have given up for good."""
    seats = user.seats.filter(table__status__in=[Status.OPEN, Status.RUNNING])
    return seats.exclude(control=Control.RESIGNED, kept_until=None)
