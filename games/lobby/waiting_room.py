"""What players do at a table before it starts: join, leave, seat a bot, cancel."""

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.bots.contract import Level
from games.lobby import rematch_answers
from games.models import Ending, Notice
from games.rules.contract import TABLE, Refusal
from games.tables import admission
from games.tables.locking import lock_table
from games.tables.seats.seating import add_bot, add_seat, close, require_host, require_open, unseat, vacate
from games.tables.starting import start_or_call_roll


def join(table: int | str, user: User, *, link: str = "") -> None:
    """Sit down at a table that is public, or with its link or an invitation."""
    with lock_table(table, by=user) as locked:
        admission.check_may_join(locked.table, locked.seats, user, link)
        locked.table.invitations.filter(user=user).delete()
        add_seat(locked, user=user, present_at=locked.now)
        if len(locked.seats) < locked.table.size:
            rematch_answers.tell_host_if_answered(locked)
            return
        # A rematch starts once it is full, since its terms are agreed already.
        if locked.table.public or locked.table.host_id is None or rematch_answers.is_rematch(locked.table):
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
        if len(locked.seats) == locked.table.size and rematch_answers.is_rematch(locked.table):
            start_or_call_roll(locked)


def start_with_bots(table: int | str, host: User) -> None:
    with lock_table(table) as locked:
        require_host(locked, host)
        while len(locked.seats) < locked.table.size:
            add_bot(locked, Level.NORMAL)
        seat = locked.seat_of(host)
        seat.confirmed_at = seat.present_at = locked.now
        start_or_call_roll(locked)


def empty_seat(table: int | str, host: User, seat_id: int) -> None:
    """Remove a bot or a player. The table's link does not let that player back in."""
    with lock_table(table, by=host) as locked:
        require_host(locked, host)
        seat = next((seat for seat in locked.seats if seat.pk == seat_id), None)
        if seat is None:
            raise Refusal(RefusalCode.NO_SUCH_SEAT)
        if seat.user and seat.user != host:
            locked.table.removals.get_or_create(user=seat.user)
        unseat(locked, seat)


def cancel(table: int | str, host: User) -> None:
    with lock_table(table) as locked:
        require_host(locked, host)
        close(locked, Ending.CANCELLED)
