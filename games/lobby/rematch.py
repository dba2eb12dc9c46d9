"""Rematches: a new table on the same terms, for the same people."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace

from django.db import transaction

from accounts import limits
from accounts.models import User
from games.boards.codes import RefusalCode
from games.bots.contract import Level
from games.lobby import invitations, new_table, waiting_room
from games.lobby.terms import TableTerms
from games.models import Channel, Seat, Status, Table
from games.rules.contract import Refusal
from games.tables import admission
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table


def rematch_of(table: Table) -> Table | None:
    """The table's rematch, unless that was called off."""
    if table.rematch_id is None:
        return None
    return Table.objects.listed().filter(pk=table.rematch_id).exclude(status=Status.CLOSED).first()


def ask(table: int | str, user: User) -> Table:
    """Open the rematch, or sit down at the one that somebody has opened. The old table's lock decides which."""
    with transaction.atomic():
        # A player's lock is taken before a table's, as when any table is opened.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        with lock_table(table) as locked:
            if all(seat.user_id != user.pk for seat in locked.seats):
                raise Refusal(RefusalCode.NOT_SEATED)
            if not locked.table.is_over or locked.table.started_at is None:
                raise Refusal(RefusalCode.NOT_OVER)
            rematch = rematch_of(locked.table)
            if rematch is None:
                rematch = locked.table.rematch = _open(locked, user)
                locked.mark_changed()
            elif not rematch.seats.filter(user=user).exists():
                # The old seat is as good as the link, also after declining.
                waiting_room.join(rematch.pk, user, link=rematch.link)
    return rematch


def check_may_open(seats: Sequence[Seat], host: User) -> None:
    """Refuse a player who cannot open the rematch of a table with these seats."""
    new_table.check_guest(host)
    admission.check_room_for_table(host)
    if host.is_muted and any(seat.user_id not in (None, host.pk) for seat in seats):
        raise Refusal(RefusalCode.MUTED)


def _open(locked: LockedTable, host: User) -> Table:
    table = locked.table
    others = [seat.user for seat in locked.seats if seat.user and seat.user_id != host.pk]
    check_may_open(locked.seats, host)
    limits.spend("table", host)
    terms = TableTerms(**{term.name: getattr(table, term.name) for term in fields(TableTerms)})
    if table.season_id:  # A rematch is no part of the season whose name the table bears.
        terms = replace(terms, title="")
    if not admission.is_member(table.club_id, host.pk):  # Only a member opens a club's table.
        terms = replace(terms, club_id=None, members_only=False)
    bots = [Level(seat.level) for seat in sorted(locked.seats, key=lambda seat: seat.bot_name) if not seat.user]
    rematch = new_table.open_table(host, table.game, table.read_options(), table.size, terms, bots)
    _keep_chat_groups(table, rematch)
    for other in others:
        # The seat of somebody who cannot be invited stays free, for the host to fill.
        with suppress(Refusal):
            invitations.invite(rematch.pk, host, other)
    return rematch


def _keep_chat_groups(table: Table, rematch: Table) -> None:
    for channel in Channel.objects.filter(group=Channel.group_key("table", table.pk), off_reason=""):
        channel.pk, channel.group = None, Channel.group_key("table", rematch.pk)
        channel.save(force_insert=True)
