"""Giving an opponent more time."""

from datetime import timedelta

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import Seat
from games.rules.contract import Refusal
from games.tables.clocks import timing
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table

MOST_TIME_IN_HAND = timedelta(days=21)


def give_time(table: int | str, user: User, number: int, prompt: str, *, epoch: int | None = None) -> None:
    """Add the prompt's whole allowance to an opponent's clock."""
    with lock_table(table, by=user) as locked:
        giver, seat = locked.seat_of(user), locked.seat(number)
        locked.require_running(epoch)
        if seat is giver:
            raise Refusal(RefusalCode.OWN_CLOCK)
        if seat.prompt != prompt:
            raise Refusal(RefusalCode.NOT_WAITING)
        locked.remark(Remark.TIME_GIVEN, seat, by=giver.number, seconds=add_allowance(locked, seat))


def add_allowance(locked: LockedTable, seat: Seat) -> int:
    """Add its prompt's whole allowance to a seat's clock, and return that many seconds."""
    if (clock := timing.clock_of(seat)) is None:
        raise Refusal(RefusalCode.NOT_WAITING)
    if clock.settled(locked.now).left + clock.allowance > MOST_TIME_IN_HAND.total_seconds():
        raise Refusal(RefusalCode.ENOUGH_TIME)
    timing.add_time(locked, seat, timedelta(seconds=clock.allowance))
    return int(clock.allowance)
