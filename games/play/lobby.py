"""A table before its start: opening it, filling its seats, and dealing."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Max

from accounts.models import User
from games.catalog import GAMES
from games.models import Control, Ending, Invitation, Notice, Origin, Seat, SiteStop, Status, Table
from games.models.table import new_code
from games.play import admission, schedule
from games.play.codes import Remark, Why
from games.play.sitting import Sitting, sitting
from games.policies.contract import Level
from games.rules.chance import shuffled
from games.rules.codec import to_json
from games.rules.contract import TABLE, Refusal

ASK_AGAIN_AFTER = timedelta(days=2)
"""At a public table, whoever sat down longer ago than this is asked whether they are still there."""
ROLL_CALL = timedelta(days=1)


@dataclass(frozen=True)
class Terms:
    """What a host settles for a table, whatever its game."""

    title: str = ""
    public: bool = False
    pace_hours: int | None = None
    window_minutes: int = 360
    moves_on_request: bool = False
    min_reliability: int = 0


def open_table(
    host: User, game: str, options: Any, size: int, terms: Terms | None = None, bots: Sequence[Level] = ()
) -> Table:
    """Open a table with its host seated. If the bots fill it, the game starts at once."""
    rules, terms = GAMES[game].rules, terms or Terms()
    if not rules.min_seats <= size <= rules.max_seats:
        raise Refusal(Why.BAD_SIZE, least=rules.min_seats, most=rules.max_seats)
    rules.check_options(options, size)
    if len(bots) >= size:
        raise Refusal(Why.FULL)
    waits = len(bots) + 1 < size
    if host.is_guest and (waits or terms.public):
        raise Refusal(Why.GUEST)
    with transaction.atomic():
        # Two tables opened at the same instant must not both slip under the limits.
        User.objects.select_for_update(no_key=True).get(pk=host.pk)
        admission.check_room_for_table(host)
        if waits and host.hosted_tables.filter(status=Status.OPEN).count() >= admission.MOST_OPEN_TABLES:
            raise Refusal(Why.TOO_MANY_OPEN, most=admission.MOST_OPEN_TABLES)
        table = Table.objects.create(
            host=host, game=game, options=to_json(options), size=size, stop_seen=_last_stop(), **asdict(terms)
        )
        with sitting(table.pk) as at:
            _add_seat(at, user=host, present_at=at.now)
            for level in bots:
                _add_bot(at, level)
            if not waits:
                _deal(at)
    return at.table


def join(table: int | str, user: User, *, link: str = "") -> None:
    """Sit down at a table that is public, or with its link or an invitation. A public table starts once full."""
    with sitting(table) as at:
        _require_open(at)
        invited = at.table.invitations.filter(user=user).delete()[0] or link == at.table.link
        if not (invited or at.table.public):
            raise Refusal(Why.CANNOT_JOIN)
        admission.check_may_sit(at, user)
        if not invited and at.table.min_reliability:
            reliability = admission.reliability(user)
            if reliability is not None and reliability < at.table.min_reliability:
                raise Refusal(Why.UNRELIABLE, least=at.table.min_reliability)
        _add_seat(at, user=user, present_at=at.now)
        if len(at.seats) < at.table.size:
            return
        if at.table.public:
            _start_or_call_roll(at)
        elif at.table.host:
            at.notify(at.seat_of(at.table.host), Notice.Kind.TABLE, remark=Remark.FULL, seat=TABLE)


def leave(table: int | str, user: User) -> None:
    with sitting(table) as at:
        _require_open(at)
        vacate(at, at.seat_of(user))


def seat_bot(table: int | str, host: User, level: Level) -> None:
    with sitting(table) as at:
        _require_host(at, host)
        _add_bot(at, level)


def empty_seat(table: int | str, host: User, seat_id: int) -> None:
    with sitting(table) as at:
        _require_host(at, host)
        seat = next((seat for seat in at.seats if seat.pk == seat_id), None)
        if seat is None:
            raise Refusal(Why.NO_SUCH_SEAT)
        _unseat(at, seat)


def invite(table: int | str, host: User, user: User) -> None:
    with sitting(table) as at:
        _require_host(at, host)
        if any(seat.user_id == user.pk for seat in at.seats):
            raise Refusal(Why.SEATED)
        if len(at.seats) >= at.table.size:
            raise Refusal(Why.FULL)
        if host.is_muted:
            raise Refusal(Why.MUTED)
        try:
            admission.check_may_sit(at, user)
        except Refusal:  # The reason, which may be a block, is not the host's to know.
            raise Refusal(Why.CANNOT_INVITE) from None
        if Invitation.objects.get_or_create(table=at.table, user=user, defaults={"by": host})[1]:
            at.notify(user, Notice.Kind.INVITED, by=host.pk)
            at.show()


def drop_invitation(table: int | str, by: User, user_id: int) -> None:
    """Decline one's own invitation, or as the host withdraw another's."""
    with sitting(table) as at:
        if by.pk != user_id:
            _require_host(at, by)
        if at.table.invitations.filter(user_id=user_id).delete()[0]:
            at.show()


def replace_link(table: int | str, host: User) -> None:
    with sitting(table) as at:
        _require_host(at, host)
        at.table.link = new_code()
        at.show()


def cancel(table: int | str, host: User) -> None:
    with sitting(table) as at:
        _require_host(at, host)
        close(at, Ending.CANCELLED)


def start(table: int | str, host: User) -> None:
    """Start with whoever is seated."""
    with sitting(table) as at:
        _require_host(at, host)
        if len(at.seats) < at.rules.min_seats:
            raise Refusal(Why.TOO_FEW, least=at.rules.min_seats)
        seat = at.seat_of(host)
        seat.confirmed_at = seat.present_at = at.now
        _start_or_call_roll(at)


def confirm(table: int | str, user: User) -> None:
    """Answer "are you still there?"."""
    with sitting(table) as at:
        _require_open(at)
        seat = at.seat_of(user)
        seat.confirmed_at = seat.present_at = at.now
        at.show()
        if at.table.roll_call_until:
            _start_or_call_roll(at)


def unconfirmed(table: Table, seats: Sequence[Seat]) -> list[Seat]:
    """Those who have yet to answer the table's roll call."""
    if table.roll_call_until is None:
        return []
    return [seat for seat in seats if seat.is_kept and seat.confirmed_at < table.active_at - ASK_AGAIN_AFTER]


def attend(at: Sitting) -> None:
    """Do what an open table's due time stands for."""
    table = at.table
    if table.roll_call_until:
        if table.roll_call_until <= at.now:
            for seat in unconfirmed(table, at.seats):
                _unseat(at, seat)
    elif len(at.seats) == table.size:
        if table.active_at + schedule.FULL_UNTIL_STARTED <= at.now:
            _start_or_call_roll(at)
    elif table.active_at + schedule.UNFILLED_UNTIL_CLOSED <= at.now:
        close(at, Ending.UNFILLED)


def vacate(at: Sitting, seat: Seat) -> None:
    at.seats.remove(seat)
    _seats_changed(at)
    people = at.people()
    if not people:
        close(at, Ending.CANCELLED)
    elif seat.user_id and seat.user_id == at.table.host_id:
        at.table.host = people[0].user
        at.notify(people[0], Notice.Kind.TABLE, remark=Remark.NEW_HOST, seat=TABLE)


def close(at: Sitting, ending: Ending, **details: int | str) -> None:
    at.table.invitations.all().delete()
    at.end(ending, **details)


def _unseat(at: Sitting, seat: Seat) -> None:
    at.notify(seat, Notice.Kind.TABLE, remark=Remark.UNSEATED, seat=TABLE)
    vacate(at, seat)


def _require_open(at: Sitting) -> None:
    if at.table.status != Status.OPEN:
        raise Refusal(Why.NOT_OPEN)


def _require_host(at: Sitting, user: User) -> None:
    if at.table.host_id != user.pk:
        raise Refusal(Why.NOT_HOST)
    _require_open(at)


def _add_seat(at: Sitting, **fields: Any) -> None:
    if len(at.seats) >= at.table.size:
        raise Refusal(Why.FULL)
    number = max((seat.number + 1 for seat in at.seats), default=0)
    at.seats.append(Seat(table=at.table, number=number, confirmed_at=at.now, **fields))
    _seats_changed(at)


def _add_bot(at: Sitting, level: Level) -> None:
    taken = {seat.bot_name for seat in at.seats if seat.control == Control.BOT}
    _add_seat(at, control=Control.BOT, level=level.value, bot_name=next(n for n in count() if n not in taken))


def _seats_changed(at: Sitting) -> None:
    for number, seat in enumerate(at.seats):
        seat.number = number
    at.table.active_at, at.table.roll_call_until = at.now, None
    at.show()


def _start_or_call_roll(at: Sitting) -> None:
    table = at.table
    if table.public and table.roll_call_until is None:
        table.active_at, table.roll_call_until = at.now, at.now + ROLL_CALL
        for seat in unconfirmed(table, at.seats):
            at.notify(seat, Notice.Kind.TABLE, remark=Remark.ROLL_CALL, seat=TABLE)
        at.show()
    if not unconfirmed(table, at.seats):
        _deal(at)


def _last_stop() -> int:
    return SiteStop.objects.aggregate(last=Max("pk", default=0))["last"]


def _deal(at: Sitting) -> None:
    table, seed, options = at.table, bytes.fromhex(at.table.seed), at.table.read_options()
    at.rules.check_options(options, len(at.seats))
    at.seats = shuffled(at.seats, seed, "seats")
    _seats_changed(at)
    table.status, table.started_at, table.size = Status.RUNNING, at.now, len(at.seats)
    table.invitations.all().delete()
    at.state, happenings = at.rules.start(options, len(at.seats), seed)
    for seat in at.seats:
        seat.coached = bool(seat.user and not seat.user.seats.filter(table__game=table.game, rank__gt=0).exists())
        at.leave_bot_orders(seat)
        if len(at.people()) > 1:
            at.notify(seat, Notice.Kind.STARTED)
    at.advance(at.state, happenings, actor=TABLE, origin=Origin.TABLE)
