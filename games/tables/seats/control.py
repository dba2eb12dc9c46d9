"""The only module that changes who plays a seat of a running game. Each change stores its reason."""

from datetime import datetime

from accounts.models import User
from games.boards.codes import Remark
from games.models import Control, Departure, Hold, Notice, Seat
from games.tables.clocks import timing
from games.tables.locked_table import LockedTable

_DEPARTURE_REMARKS = {
    Departure.RESIGNED: Remark.RESIGNED,
    Departure.SUSPENDED: Remark.SUSPENDED,
    Departure.REMOVED: Remark.HANDED_TO_BOT,
}


def mark_away(locked: LockedTable, seat: Seat, remark: Remark = Remark.AWAY) -> None:
    """Let a bot stand in until the player comes back, and tell them. `remark` says why."""
    seat.control = Control.AWAY
    locked.remark(remark, seat)
    locked.notify(seat, Notice.Kind.TABLE, remark=remark, seat=seat.number)


def come_back(locked: LockedTable, seat: Seat) -> None:
    """The player is here again: end any stand-in, and wake the table."""
    seat.misses = 0
    if seat.is_away:
        end_absence(seat)
        locked.remark(Remark.BACK, seat)
    if locked.table.hold == Hold.ASLEEP:
        locked.set_hold(None)
        locked.remark(Remark.RESUMED, seat)


def end_absence(seat: Seat) -> None:
    if seat.is_away:
        seat.control = Control.PERSON


def hand_to_bot(
    locked: LockedTable, seat: Seat, why: Departure, *, kept_until: datetime | None = None, **details: str
) -> None:
    """Take a player out of the game. With `kept_until`, the seat is theirs again when their suspension ends."""
    if seat.has_player:
        seat.control, seat.departure, seat.vote = Control.RESIGNED, why, ""
        locked.leave_bot_orders(seat)
        locked.remark(_DEPARTURE_REMARKS[why], seat, tell=True, **details)
    seat.departure, seat.kept_until = why, kept_until


def seat_person(locked: LockedTable, seat: Seat, person: User) -> None:
    """Put a person in the seat, with a fresh clock and no standing orders."""
    seat.user, seat.control, seat.departure, seat.kept_until = person, Control.PERSON, "", None
    seat.confirmed_at, seat.orders, seat.vote, seat.misses = locked.now, "", "", 0
    reset_prompt(seat)
    if locked.table.hold == Hold.ASLEEP:
        locked.set_hold(None)
    locked.table.active_at = locked.now


def empty(seat: Seat) -> None:
    """Take the player off a seat that is about to be given to another."""
    seat.user, seat.control = None, Control.BOT


def reset_prompt(seat: Seat) -> None:
    """Forget a seat's prompt, so that storing the table asks it again, with a new clock and a new notice."""
    seat.prompt, seat.bot_actions = "", 0
    timing.set_clock(seat, None)
