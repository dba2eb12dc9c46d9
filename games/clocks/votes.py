"""Players' votes to pause or cancel a game, and resuming it."""

from accounts.models import User
from games.models import Control, Ending, Hold, Notice, Vote
from games.play import presence
from games.play.codes import RefusalCode, Remark
from games.play.locking import lock_table
from games.rules.contract import Refusal


def vote(table: int | str, user: User, wish: Vote | None) -> None:
    """Ask for a pause or a cancellation, or take that back.

    A pause needs everybody who is present. Cancelling also needs those who are away: it would take their game.
    """
    with lock_table(table) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        if locked.table.hold == Hold.MODERATOR or (wish == Vote.PAUSE and locked.table.hold == Hold.SET_ASIDE):
            raise Refusal(RefusalCode.HELD_BY_MODERATOR)
        if wish == Vote.PAUSE and locked.table.is_paused:
            raise Refusal(RefusalCode.PAUSED)
        presence.come_back(locked, seat)
        is_news = seat.vote != (wish or "")
        seat.vote = wish or ""
        locked.mark_changed()
        if wish is None:
            return
        voters = [other for other in locked.people() if wish == Vote.CANCEL or other.control == Control.PERSON]
        undecided = [other for other in voters if other.vote != wish]
        if not undecided and wish == Vote.CANCEL:
            locked.end(Ending.CANCELLED)
        elif not undecided:
            locked.set_hold(Hold.AGREED)
            locked.remark(Remark.PAUSED, tell=True)
        elif is_news:
            remark = Remark.WANTS_PAUSE if wish == Vote.PAUSE else Remark.WANTS_CANCEL
            locked.remark(remark, seat)
            for other in undecided:
                locked.notify(other, Notice.Kind.TABLE, remark=remark, seat=seat.number)


def resume(table: int | str, user: User) -> None:
    with lock_table(table) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        if locked.table.hold in (Hold.MODERATOR, Hold.SET_ASIDE):
            raise Refusal(RefusalCode.HELD_BY_MODERATOR)
        if not locked.table.hold:
            raise Refusal(RefusalCode.NOT_PAUSED)
        seat.present_at = locked.now
        locked.set_hold(None)
        locked.remark(Remark.RESUMED, seat, tell=True)
        presence.come_back(locked, seat)
