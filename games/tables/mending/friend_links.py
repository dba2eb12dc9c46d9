"""Links by which a friend takes over a seat: one's own, or a silent player's once the table has agreed."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import Notice, Seat, Table, TableRequest
from games.rules.contract import TABLE, Refusal
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.mending import requests
from games.tables.mending.requests import Ballot, Kind, State
from games.tables.seats import handover

KINDS = (Kind.TO_FRIEND, Kind.HAND_ON)


def offer_own_seat(table: int | str, user: User) -> None:
    """Make a link for one's own seat. Its player keeps the seat until a friend sits."""
    with lock_table(table, by=user) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        if not requests.can_be_mended(locked.table):
            raise ValidationError(_("At this table, only a moderator or an organizer can do that."))
        standing = requests.standing(locked.table, locked.seats)
        if not any(ballot.kind == Kind.HAND_ON and ballot.seat is seat for ballot in standing):
            make(locked, seat, user)


def make(locked: LockedTable, seat: Seat, giver: User) -> None:
    requests.store(locked, Kind.HAND_ON, giver, seat, locked.table.last_move, State.GRANTED)


def address(request: TableRequest) -> str:
    return settings.SITE_URL + reverse("seat_link", args=[request.token])


def find(token: str) -> Ballot | None:
    """The offer with this link, while it can be taken."""
    request = TableRequest.objects.filter(token=token, kind__in=KINDS, state=State.GRANTED).first()
    if request is None:
        return None
    table = Table.objects.listed().get(pk=request.table_id)
    ballot = Ballot(request, table, table.seats_in_order())
    return ballot if ballot.stands else None


def take(offer: TableRequest, friend: User) -> None:
    with lock_table(offer.table_id, by=friend) as locked:
        offer.refresh_from_db()
        ballot = Ballot(offer, locked.table, locked.seats)
        if not ballot.stands:
            raise Refusal(RefusalCode.CANNOT_JOIN)
        if any(seat.user_id == friend.pk for seat in locked.seats):
            raise Refusal(RefusalCode.ALREADY_SEATED)
        locked.table.requests.filter(seat=offer.seat, kind__in=KINDS).update(state=State.CLOSED)
        if former := handover.give_seat(locked, ballot.seat, friend, Remark.FRIEND_SAT):
            locked.notify(former, Notice.Kind.TABLE, remark=Remark.SEAT_HANDED_ON, seat=TABLE, player=friend.pk)
