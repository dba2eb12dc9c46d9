"""Moving all that a guest or a newcomer has to the account that they have signed in to."""

from contextlib import suppress
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.boards.codes import Remark
from games.leagues.clubs import lock_club
from games.models import Block, CardViewer, Club, Departure, Invitation, Removal, Seat, Status, Table, TableRequest
from games.tables import admission
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.mending import friend_links
from games.tables.mending.requests import Kind, State
from games.tables.seats import control, resigning, seating


def spare_seats(source: User, user: User) -> list[Seat]:
    """The seats in unfinished games that cannot be merged, most often because the account sits at that table too."""
    seats = resigning.own_seats(source).select_related("table").order_by("table_id")
    return [seat for seat in seats if not _can_move(seat, seat.table, seat.table.seats_in_order(), user)]


def move_all(source: User, user: User) -> int:
    """Move everything but channels and spare seats. Returns how many games came along."""
    _move_clubs(source, user)
    moved = 0
    for table_id in list(source.seats.order_by("table_id").values_list("table_id", flat=True)):
        # A table that cannot be read must not keep anybody from signing in.
        with suppress(msgspec.DecodeError), lock_table(table_id, by=user) as locked:
            moved += _move_seat(locked, source, user)
    with transaction.atomic():
        _move_rows(source, user)
    return moved


def _move_clubs(source: User, user: User) -> None:
    for club in Club.objects.filter(members__user=source).exclude(removals__user=user).order_by("pk"):
        with lock_club(club):
            if club.members.filter(user=source, is_organizer=True).exists():
                club.members.filter(user=user).update(is_organizer=True)
            if not admission.is_member(club.pk, user.pk):
                club.members.filter(user=source).update(user=user)
            _give(source.entries.filter(season__club=club), user, unless_in=user.entries.all(), key="season")


def _can_move(seat: Seat, table: Table, seats: list[Seat], user: User) -> bool:
    if table.season_id and user.entries.filter(season=table.season_id).exclude(pairings__table=table).exists():
        return False
    return admission.could_have_sat(table, [other for other in seats if other.pk != seat.pk], user)


def _move_seat(locked: LockedTable, source: User, user: User) -> bool:
    table, seat = locked.table, next((seat for seat in locked.seats if seat.user_id == source.pk), None)
    if seat is None:
        return False
    table.chat_version += table.messages.filter(user=source).update(user=user)
    locked.mark_changed()
    if not _can_move(seat, table, locked.seats, user):
        _give_up(locked, seat, user)
        return False
    seat.user = user
    if table.host_id == source.pk:
        table.host = user
    table.invitations.filter(user=user).delete()
    if table.status == Status.RUNNING and source.name_only and len(locked.people()) > 1:
        locked.remark(Remark.RENAMED, seat, tell=True, player=user.pk, old_name=source.name)
    return True


def _give_up(locked: LockedTable, seat: Seat, user: User) -> None:
    """Free a spare seat in a waiting room, or leave it to a bot."""
    is_seated = any(other.user_id == user.pk for other in locked.seats)
    if is_seated and locked.table.host_id == seat.user_id:
        locked.table.host = user
    if locked.table.status == Status.OPEN:
        seating.vacate(locked, seat)
    elif locked.table.status == Status.RUNNING:
        if not is_seated:
            CardViewer.objects.get_or_create(table=locked.table, user=user)
        control.hand_to_bot(locked, seat, Departure.RESIGNED)
        if is_seated and not locked.table.is_competitive:
            friend_links.make(locked, seat, user)


def _move_rows(source: User, user: User) -> None:
    unseated = source.invitations.exclude(table__seats__user=user)
    _give(unseated, user, unless_in=user.invitations.all(), key="table")
    Invitation.objects.filter(by=source).update(by=user)
    TableRequest.objects.filter(asker=source).update(asker=user)
    TableRequest.objects.filter(holder=source, kind=Kind.CLAIM, state=State.GRANTED).update(holder=user)
    # What kept the newcomer out of somewhere must keep the account out too.
    for model in (CardViewer, Removal):
        rows = model.objects.filter(user=source).exclude(table__seats__user=user)
        _give(rows, user, unless_in=model.objects.filter(user=user), key="table")
    _give(source.club_removals.exclude(club__members__user=user), user, unless_in=user.club_removals.all(), key="club")
    _give(Block.objects.filter(user=source).exclude(by=user), user, unless_in=user.blocked_by.all(), key="by")
    source.blocks.exclude(user=user).exclude(user__in=user.blocks.values("user")).update(by=user)
    source.notices.filter(table__seats__user=user).update(user=user)
    source.notices.filter(table__invitations__user=user).update(user=user)
    source.chat_messages.update(user=user)
    source.channels.exclude(group="").update(user=user)
    source.reports.update(by=user)
    source.reported.update(player=user)
    source.sanctions.update(player=user)


def _give(rows: QuerySet[Any], user: User, *, unless_in: QuerySet[Any], key: str) -> None:
    """Reassign these rows to the user, skipping those whose `key` is already in `unless_in`."""
    rows.exclude(**{f"{key}__in": unless_in.values(key)}).update(user=user)
