"""Another game on the same terms, for the same people."""

from contextlib import suppress
from dataclasses import fields

from django.db import transaction

from accounts import limits
from accounts.models import User
from games.models import Status, Table
from games.play import lobby
from games.play.codes import Why
from games.play.sitting import Sitting, sitting
from games.policies.contract import Level
from games.rules.contract import Refusal


def standing(table: Table) -> Table | None:
    """The table's rematch, unless that was called off."""
    if table.rematch_id is None:
        return None
    return Table.objects.listed().filter(pk=table.rematch_id).exclude(status=Status.CLOSED).first()


def ask(table: int | str, user: User) -> Table:
    """Open the rematch, or sit down at the one that somebody has opened. The old table's lock decides which."""
    with transaction.atomic():
        # A player's lock is taken before a table's, as when any table is opened.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        with sitting(table) as at:
            if all(seat.user_id != user.pk for seat in at.seats):
                raise Refusal(Why.NOT_SEATED)
            if not at.table.is_over or at.table.started_at is None:
                raise Refusal(Why.NOT_OVER)
            rematch = standing(at.table)
            if rematch is None:
                rematch = at.table.rematch = _open(at, user)
                at.show()
            elif not rematch.seats.filter(user=user).exists():
                lobby.join(rematch.pk, user)
    return rematch


def _open(at: Sitting, host: User) -> Table:
    table = at.table
    others = [seat.user for seat in at.seats if seat.user and seat.user_id != host.pk]
    if others and host.is_muted:
        raise Refusal(Why.MUTED)
    limits.spend("table", host)
    terms = lobby.Terms(**{term.name: getattr(table, term.name) for term in fields(lobby.Terms)})
    bots = [Level(seat.level) for seat in sorted(at.seats, key=lambda seat: seat.bot_name) if not seat.user]
    rematch = lobby.open_table(host, table.game, table.read_options(), table.size, terms, bots)
    for other in others:
        # The seat of somebody who cannot be invited stays free, for the host to fill.
        with suppress(Refusal):
            lobby.invite(rematch.pk, host, other)
    return rematch
