"""Players' votes to pause or cancel a game, and resuming it."""

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import Hold, Notice, Vote
from games.rules.contract import Refusal
from games.tables import attendance
from games.tables.locking import lock_table
from games.tables.seats import control


def vote(table: int | str, user: User, wish: Vote | None) -> None:
    """Ask for a pause or a cancellation, or withdraw that. `attendance` counts the votes."""
    with lock_table(table, by=user) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        if locked.table.hold == Hold.MODERATOR or (wish == Vote.PAUSE and locked.table.hold == Hold.SET_ASIDE):
            raise Refusal(RefusalCode.HELD_BY_MODERATOR)
        if wish == Vote.PAUSE and locked.table.is_paused:
            raise Refusal(RefusalCode.PAUSED)
        control.come_back(locked, seat)
        is_news = seat.vote != (wish or "")
        seat.vote = wish or ""
        locked.mark_changed()
        undecided = [other for other in attendance.voters(locked.seats, wish) if other.vote != wish] if wish else []
        if is_news and undecided:
            remark = Remark.WANTS_PAUSE if wish == Vote.PAUSE else Remark.WANTS_CANCEL
            locked.remark(remark, seat)
            for other in undecided:
                locked.notify(other, Notice.Kind.TABLE, remark=remark, seat=seat.number)


def decline(table: int | str, user: User, wish: Vote) -> None:
    """Say no to a pause or a cancellation. That ends the request, and those who made it are told."""
    with lock_table(table, by=user) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        if askers := [other for other in locked.seats if other.vote == wish]:
            locked.remark(Remark.WANTS_TO_PLAY_ON, seat)
        for asker in askers:
            asker.vote = ""
            if asker is not seat:
                locked.notify(asker, Notice.Kind.TABLE, remark=Remark.WANTS_TO_PLAY_ON, seat=seat.number)


def resume(table: int | str, user: User) -> None:
    with lock_table(table, by=user) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        if locked.table.hold in (Hold.MODERATOR, Hold.SET_ASIDE):
            raise Refusal(RefusalCode.HELD_BY_MODERATOR)
        if not locked.table.hold:
            raise Refusal(RefusalCode.NOT_PAUSED)
        seat.present_at = locked.now
        locked.set_hold(None)
        locked.remark(Remark.RESUMED, seat, tell=True)
        control.come_back(locked, seat)
