"""Inviting players to a table, by name or by its link."""

from collections.abc import Iterable

from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.lobby import rematch_answers
from games.models import Invitation, Notice, Table
from games.models.table import new_code
from games.rules.contract import TABLE, Refusal
from games.tables import admission
from games.tables.locking import lock_table
from games.tables.seats.seating import require_host

MOST_SUGGESTED = 8
_GAMES_LOOKED_AT = 100


def invite(table: int | str, host: User, user: User) -> None:
    with lock_table(table) as locked:
        require_host(locked, host)
        if any(seat.user_id == user.pk for seat in locked.seats):
            raise Refusal(RefusalCode.SEATED)
        if len(locked.seats) >= locked.table.size:
            raise Refusal(RefusalCode.FULL)
        if host.is_muted or (host.bot_owner and host.bot_owner.is_muted):
            raise Refusal(RefusalCode.MUTED)
        if user.is_bot_account and not locked.table.bot_accounts_welcome:
            raise Refusal(RefusalCode.NO_BOT_ACCOUNTS)
        try:
            admission.check_may_sit(locked, user)
        except Refusal:  # The reason, which may be a block, is not the host's to know.
            raise Refusal(RefusalCode.CANNOT_INVITE) from None
        if Invitation.objects.get_or_create(table=locked.table, user=user, defaults={"by": host})[1]:
            locked.table.removals.filter(user=user).delete()
            locked.table.invitation_notes.filter(declined_by=user).delete()
            locked.notify(user, Notice.Kind.INVITED, by=host.pk)
            locked.mark_changed()


def drop_invitation(table: int | str, by: User, user_id: int) -> None:
    """Decline one's own invitation, or as the host withdraw another's."""
    with lock_table(table) as locked:
        if by.pk != user_id:
            require_host(locked, by)
        if not locked.table.invitations.filter(user_id=user_id).delete()[0]:
            return
        locked.mark_changed()
        if by.pk == user_id and locked.table.host:
            locked.table.invitation_notes.get_or_create(declined_by=by)
            host = locked.seat_of(locked.table.host)
            locked.notify(host, Notice.Kind.TABLE, remark=Remark.DECLINED, seat=TABLE, player=user_id)
            rematch_answers.tell_host_if_answered(locked)


def replace_link(table: int | str, host: User) -> None:
    with lock_table(table) as locked:
        require_host(locked, host)
        locked.table.link = new_code()
        locked.mark_changed()


def played_with(host: User, table: Table, *, without: Iterable[int | None]) -> list[User]:
    """The people of the host's latest games, the most recent first, but for anybody who could not be invited."""
    started = host.seats.filter(table__started_at__isnull=False).order_by("-table_id")
    tables = list(started.values_list("table_id", flat=True)[:_GAMES_LOOKED_AT])
    others = (
        User.objects.filter(seats__table__in=tables, is_active=True, is_guest=False, bot_owner=None)
        .exclude(pk__in=[host.pk, *filter(None, without)])
        .exclude(suspended_until__gt=timezone.now())
        .exclude(blocks__user=host)
        .exclude(blocked_by__by=host)
    )
    if table.full_accounts_only or table.rated:
        others = others.filter(name_only=False)
    if table.members_only:
        others = others.filter(memberships__club=table.club_id)
    return list(others.annotate(latest=Max("seats__table_id")).order_by("-latest", "pk")[:MOST_SUGGESTED])
