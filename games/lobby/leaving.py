"""Leaving every table at once."""

from datetime import datetime

from accounts.models import User
from games.lobby import invitations
from games.models import Departure, Status
from games.tables.locking import lock_table
from games.tables.seats import control, seating
from games.tables.seats.resigning import own_seats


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
            elif seat and locked.table.status == Status.RUNNING and (seat.has_player or seat.kept_until):
                control.hand_to_bot(
                    locked, seat, Departure.SUSPENDED if until else Departure.RESIGNED, kept_until=until
                )
