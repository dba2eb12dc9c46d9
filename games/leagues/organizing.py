"""What an organizer can do at the club's tables, other than their own. None of it reads a card."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.bots.contract import Level
from games.catalog import GAMES
from games.leagues import clubs
from games.lobby import new_table
from games.lobby.terms import TableTerms
from games.models import Club, Ending, Entrant, Member, Notice, Seat, Status, Table
from games.rules.codec import to_json
from games.rules.contract import TABLE, Refusal
from games.tables import admission, moderating, starting
from games.tables.clocks import extra_time, timing
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.seats import handover, seating
from jaliz_site.wording import number

MOST_OPEN_TABLES = 20
"""That a club's organizers have opened without sitting, and that have not started."""
BETWEEN_NUDGES = timedelta(hours=12)


@contextmanager
def lock_as_organizer(table: int | str, organizer: User) -> Iterator[LockedTable]:
    with lock_table(table, by=organizer) as locked:
        if not clubs.is_organizer(locked.table.club_id, organizer):
            raise ValidationError(_("Only an organizer of the club can do that."))
        if moderating.is_own_table(locked.table, organizer):
            raise ValidationError(_("You play at this table, so only another organizer can act here."))
        yield locked


def open_table(
    club: Club, organizer: User, game: str, options: Any, size: int, terms: TableTerms, bots: Sequence[Level] = ()
) -> Table:
    """Open a table without sitting at it. It has no host, and starts when it is full."""
    rules = GAMES[game].rules
    rules.check_table(options := rules.newest(options), size)
    new_table.check_terms(organizer, game, options, terms)
    with clubs.lock_club(club, organizer):
        if club.tables.filter(status=Status.OPEN, host=None).count() >= MOST_OPEN_TABLES:
            message = _("This club has too many tables that have not started. The limit is %(most)s.")
            raise ValidationError(message % {"most": number(MOST_OPEN_TABLES)})
        table = Table.objects.create(
            game=game, options=to_json(options), size=size, stop_seen=new_table.last_stop(), **asdict(terms)
        )
        with lock_table(table.pk) as locked:
            for level in bots:
                seating.add_bot(locked, level)
    return locked.table


def seatable(table: Table, organizer: User) -> QuerySet[Member]:
    """The members who have agreed to be seated and are not at the table. In a running game, the substitutes."""
    members = Member.objects.filter(club=table.club_id, may_be_seated=True).exclude(user=organizer)
    members = members.exclude(user__in=table.seats.exclude(user=None).values("user"))
    if table.status != Status.OPEN:
        entrants = Entrant.objects.filter(season=table.season_id or 0).values("user")
        members = members.exclude(Q(is_organizer=True) | Q(user__in=entrants))
    return members.select_related("user").order_by("user__name_key")


def seat_member(table: int | str, organizer: User, user_id: int) -> None:
    with lock_as_organizer(table, organizer) as locked:
        seating.require_open(locked)
        user = _willing(locked, organizer, user_id)
        locked.table.invitations.filter(user=user).delete()
        seating.add_seat(locked, user=user)
        locked.notify(user, Notice.Kind.TABLE, remark=Remark.SEATED_BY_ORGANIZER, seat=TABLE, player=organizer.pk)
        if len(locked.seats) == locked.table.size and locked.table.host_id is None:
            starting.start_or_call_roll(locked)


def _willing(locked: LockedTable, organizer: User, user_id: int) -> User:
    member = seatable(locked.table, organizer).filter(user=user_id).first()
    if member is None and locked.table.status == Status.OPEN:
        raise ValidationError(_("Choose a member who has agreed to be seated, and is not at the table yet."))
    if member is None:
        raise ValidationError(_("A substitute is a member who has agreed to be seated, and no organizer or entrant."))
    try:
        admission.check_may_sit(locked, member.user)
        if admission.blocked_between(organizer, [user_id]) or locked.table.removals.filter(user=user_id).exists():
            raise Refusal(RefusalCode.CANNOT_JOIN)
    except Refusal:  # The reason, which may be a block, is not the organizer's to know.
        raise ValidationError(_("That member cannot be seated at this table.")) from None
    return member.user


def _require_hostless(locked: LockedTable) -> None:
    if locked.table.host_id:
        raise Refusal(RefusalCode.NOT_HOST)
    seating.require_open(locked)


def empty_seat(table: int | str, organizer: User, seat_id: int) -> None:
    with lock_as_organizer(table, organizer) as locked:
        _require_hostless(locked)
        seating.unseat(locked, _seat(locked, seat_id))


def start(table: int | str, organizer: User) -> None:
    """Start a table that has no host with whoever is seated."""
    with lock_as_organizer(table, organizer) as locked:
        _require_hostless(locked)
        if len(locked.seats) < locked.rules.min_seats or not locked.people():
            raise Refusal(RefusalCode.TOO_FEW, least=locked.rules.min_seats)
        starting.start_or_call_roll(locked)


def cancel(table: int | str, organizer: User) -> None:
    with lock_as_organizer(table, organizer) as locked:
        _require_hostless(locked)
        seating.close(locked, Ending.CANCELLED)


def _seat(locked: LockedTable, seat_id: int) -> Seat:
    seat = next((seat for seat in locked.seats if seat.pk == seat_id), None)
    if seat is None:
        raise Refusal(RefusalCode.NO_SUCH_SEAT)
    return seat


def _awaited(locked: LockedTable, seat_id: int, prompt: str) -> Seat:
    locked.require_running()
    seat = _seat(locked, seat_id)
    if not seat.clock or seat.prompt != prompt:
        raise Refusal(RefusalCode.NOT_WAITING)
    return seat


def nudge(table: int | str, organizer: User, seat_id: int, prompt: str) -> None:
    """Remind a player that the game waits for them. Somebody who has blocked the organizer hears nothing."""
    clubs.check_may_write(organizer)
    with lock_as_organizer(table, organizer) as locked:
        seat = _awaited(locked, seat_id, prompt)
        if locked.table.is_paused:
            raise Refusal(RefusalCode.PAUSED)
        lately = locked.table.moves.filter(remark=Remark.NUDGED, actor=seat.number, at__gt=locked.now - BETWEEN_NUDGES)
        if lately.exists():
            raise ValidationError(_("That player has been nudged in the last 12 hours."))
        locked.remark(Remark.NUDGED, seat, player=organizer.pk)
        if not admission.blocked_between(organizer, [seat.user_id]):
            details = {"remark": Remark.NUDGED, "seat": seat.number, "player": organizer.pk}
            locked.notify(seat, Notice.Kind.TABLE, prompt=prompt, **details)


def give_time(table: int | str, organizer: User, seat_id: int, prompt: str) -> None:
    """Add the prompt's whole allowance to a player's clock. The round's last day stays as it is."""
    with lock_as_organizer(table, organizer) as locked:
        seat = _awaited(locked, seat_id, prompt)
        seconds = extra_time.add_allowance(locked, seat)
        locked.remark(Remark.TIME_FROM_ORGANIZER, seat, tell=True, player=organizer.pk, seconds=seconds)


def is_replaceable(seat: Seat) -> bool:
    """Whether a seat's player has resigned, is away or is overdue. Nobody who is playing can be put out."""
    is_overdue = seat.deadline is not None and seat.deadline <= timezone.now()
    return seat.user_id is not None and (seat.bot_plays or is_overdue)


def substitute(table: int | str, organizer: User, seat_id: int, user_id: int) -> None:
    with lock_as_organizer(table, organizer) as locked:
        locked.require_running()
        if Entrant.objects.filter(season=locked.table.season_id or 0, user=organizer).exists():
            raise ValidationError(_("You play in this season, so only an organizer outside it can replace a player."))
        timing.credit_stops(locked)
        if not is_replaceable(seat := _seat(locked, seat_id)):
            raise ValidationError(_("Only a player who has resigned, is away or is overdue can be replaced."))
        person = _willing(locked, organizer, user_id)
        if former := handover.give_seat(locked, seat, person, Remark.SUBSTITUTED, player=organizer.pk):
            locked.notify(former, Notice.Kind.TABLE, remark=Remark.REPLACED, seat=TABLE, player=organizer.pk)
