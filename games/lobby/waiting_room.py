"""What players do at a table before it starts: join, leave, seat a bot, cancel."""

from accounts.models import User
from games.lobby import admission
from games.lobby.seating import add_bot, add_seat, close, require_host, require_open, unseat, vacate
from games.lobby.starting import start_or_call_roll
from games.models import Ending, Notice
from games.play.codes import RefusalCode, Remark
from games.play.locking import lock_table
from games.policies.contract import Level
from games.rules.contract import TABLE, Refusal


def join(table: int | str, user: User, *, link: str = "") -> None:
    """Sit down at a table that is public, or with its link or an invitation. A public table starts once full."""
    with lock_table(table) as locked:
        require_open(locked)
        invited = locked.table.invitations.filter(user=user).delete()[0] or link == locked.table.link
        if not (invited or locked.table.public):
            raise Refusal(RefusalCode.CANNOT_JOIN)
        admission.check_may_sit(locked, user)
        if not invited and locked.table.min_reliability:
            reliability = admission.reliability(user)
            if reliability is not None and reliability < locked.table.min_reliability:
                raise Refusal(RefusalCode.UNRELIABLE, least=locked.table.min_reliability)
        add_seat(locked, user=user, present_at=locked.now)
        if len(locked.seats) < locked.table.size:
            return
        if locked.table.public:
            start_or_call_roll(locked)
        elif locked.table.host:
            locked.notify(locked.seat_of(locked.table.host), Notice.Kind.TABLE, remark=Remark.FULL, seat=TABLE)


def leave(table: int | str, user: User) -> None:
    with lock_table(table) as locked:
        require_open(locked)
        vacate(locked, locked.seat_of(user))


def seat_bot(table: int | str, host: User, level: Level) -> None:
    with lock_table(table) as locked:
        require_host(locked, host)
        add_bot(locked, level)


def empty_seat(table: int | str, host: User, seat_id: int) -> None:
    with lock_table(table) as locked:
        require_host(locked, host)
        seat = next((seat for seat in locked.seats if seat.pk == seat_id), None)
        if seat is None:
            raise Refusal(RefusalCode.NO_SUCH_SEAT)
        unseat(locked, seat)


def cancel(table: int | str, host: User) -> None:
    with lock_table(table) as locked:
        require_host(locked, host)
        close(locked, Ending.CANCELLED)
