"""Starting a game: the roll call of a public table, and the deal."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TypeVar

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import Ending, Notice, Origin, Seat, Status, Table
from games.rules.chance import shuffled
from games.rules.codec import to_json
from games.rules.contract import TABLE, Refusal
from games.tables.clocks import timing
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.seats.seating import close, renumber_seats, require_host, require_open, unseat

T = TypeVar("T")

ASK_AGAIN_AFTER = timedelta(days=2)
"""At a public table, whoever sat down longer ago than this is asked whether they are still there."""
ROLL_CALL = timedelta(days=1)


def start(table: int | str, host: User) -> None:
    """Start the game with whoever is seated."""
    with lock_table(table) as locked:
        require_host(locked, host)
        if len(locked.seats) < locked.rules.min_seats:
            raise Refusal(RefusalCode.TOO_FEW, least=locked.rules.min_seats)
        seat = locked.seat_of(host)
        seat.confirmed_at = seat.present_at = locked.now
        start_or_call_roll(locked)


def confirm(table: int | str, user: User) -> None:
    """Answer a roll call: the player is still there."""
    with lock_table(table) as locked:
        require_open(locked)
        seat = locked.seat_of(user)
        seat.confirmed_at = seat.present_at = locked.now
        locked.mark_changed()
        if locked.table.roll_call_until:
            start_or_call_roll(locked)


def unconfirmed(table: Table, seats: Sequence[Seat]) -> list[Seat]:
    """The seats that have yet to answer the table's roll call."""
    if table.roll_call_until is None:
        return []
    return [seat for seat in seats if seat.has_player and seat.confirmed_at < table.active_at - ASK_AGAIN_AFTER]


def start_or_expire(locked: LockedTable) -> None:
    """End a roll call, start a full table, or close one that never filled, whichever is due."""
    table = locked.table
    if table.roll_call_until:
        if table.roll_call_until <= locked.now:
            for seat in unconfirmed(table, locked.seats):
                unseat(locked, seat)
    elif len(locked.seats) == table.size:
        if table.active_at + timing.FULL_UNTIL_STARTED <= locked.now:
            start_or_call_roll(locked)
    elif table.active_at + timing.UNFILLED_UNTIL_CLOSED <= locked.now:
        close(locked, Ending.UNFILLED)


def start_or_call_roll(locked: LockedTable) -> None:
    table = locked.table
    if table.public and table.roll_call_until is None:
        table.active_at, table.roll_call_until = locked.now, locked.now + ROLL_CALL
        for seat in unconfirmed(table, locked.seats):
            locked.notify(seat, Notice.Kind.TABLE, remark=Remark.ROLL_CALL, seat=TABLE)
        locked.mark_changed()
    if not unconfirmed(table, locked.seats):
        deal(locked)


def seat_order(joined: Sequence[T], seed: bytes) -> list[T]:
    """The players, given in the order in which they sat down, in the order of play."""
    return shuffled(joined, seed, "seats")


def deal(locked: LockedTable, *, by_lot: bool = True) -> None:
    table, seed, options = (
        locked.table,
        bytes.fromhex(locked.table.seed),
        locked.rules.newest(locked.table.read_options()),
    )
    # A table may have been waiting since before the newest flag. From the deal on, its options never change.
    table.options = to_json(options)
    locked.rules.check_options(options, len(locked.seats))
    locked.seats = seat_order(locked.seats, seed) if by_lot else locked.seats
    renumber_seats(locked)
    table.status, table.started_at, table.size = Status.RUNNING, locked.now, len(locked.seats)
    table.invitations.all().delete()
    locked.state, happenings = locked.rules.start(options, len(locked.seats), seed)
    for seat in locked.seats:
        seat.coached = bool(
            seat.user and not seat.user.seats.filter(table__game=table.game, table__start_state="", rank__gt=0).exists()
        )
        locked.leave_bot_orders(seat)
        if len(locked.people()) > 1 or table.season_id:
            locked.notify(seat, Notice.Kind.STARTED)
    locked.advance(locked.state, happenings, actor=TABLE, origin=Origin.TABLE)
