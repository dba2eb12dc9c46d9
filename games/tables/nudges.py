"""Nudges: one player reminding another that the game waits for them."""

from datetime import datetime, timedelta

from accounts.models import User
from games.boards.codes import RefusalCode
from games.boards.phrases import PHRASES
from games.models import Notice, Seat
from games.rules.contract import Refusal
from games.tables import admission, chat
from games.tables.locking import lock_table

INTERVAL = timedelta(hours=12)
"""Between two nudges of one seat, whoever sends them."""


def obstacle(seat: Seat, now: datetime) -> RefusalCode | None:
    """Why a seat's player cannot be nudged now, if they cannot."""
    if seat.user is None or seat.waiting_since is None:
        return RefusalCode.NOT_WAITING
    if seat.nudged_at and now - seat.nudged_at < INTERVAL:
        return RefusalCode.ALREADY_NUDGED
    if seat.on_holiday or now.astimezone(seat.user.zone).hour in seat.user.quiet_hours:
        return RefusalCode.RESTING
    return None


def nudge(table: int | str, user: User, number: int) -> None:
    """Say so in the chat, and send a notice. Across a block it looks the same to its sender, and sends none."""
    with lock_table(table) as locked:
        own = locked.seat_of(user)
        locked.require_running()
        if number == own.number or not 0 <= number < len(locked.seats):
            raise Refusal(RefusalCode.NO_SUCH_SEAT)
        seat = locked.seats[number]
        if code := obstacle(seat, locked.now):
            raise Refusal(code)
        chat.add_message(locked, user, str(PHRASES["nudge"]), phrase="nudge")
        seat.nudged_at = locked.now
        if not admission.blocked_between(user, [seat.user_id]):
            locked.notify(seat, Notice.Kind.NUDGE, prompt=seat.prompt, by=user.pk)
