"""Blocking a player. `games.tables.admission` then keeps the two apart, and pages leave out the chat."""

from contextlib import suppress

from django.db.models import Q

from accounts.models import User
from games.lobby import invitations, waiting_room
from games.models import Block, Invitation, Seat, Status
from games.rules.contract import Refusal

MOST_BLOCKS = 500


def block(by: User, player: User) -> None:
    """Block a player, and part the two wherever a game has yet to start. A started game goes on."""
    Block.objects.get_or_create(by=by, user=player)
    for invitation in Invitation.objects.filter(Q(by=by, user=player) | Q(by=player, user=by)):
        # To the other, it is an invitation declined or withdrawn like any other.
        with suppress(Refusal):  # Somebody else is the host by now.
            invitations.drop_invitation(invitation.table_id, by, invitation.user_id)
    shared = Seat.objects.filter(user=player, table__status=Status.OPEN, table__seats__user=by)
    for seat in shared.select_related("table"):
        with suppress(Refusal):  # It has started, or one of them has left, in the meantime.
            if seat.table.host_id == by.pk:
                waiting_room.empty_seat(seat.table_id, by, seat.pk)
            else:
                waiting_room.leave(seat.table_id, by)
