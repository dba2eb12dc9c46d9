"""What the people at a table grant each other: more time, a pause, or an end."""

from datetime import timedelta

from accounts.models import User
from games.models import Control, Ending, Hold, Notice, Vote
from games.play import absence, schedule
from games.play.codes import Remark, Why
from games.play.sitting import sitting
from games.rules.contract import Refusal

MOST_TIME_IN_HAND = timedelta(days=21)


def give_time(table: int | str, user: User, number: int, prompt: str, *, epoch: int | None = None) -> None:
    """Add the prompt's whole allowance to an opponent's clock."""
    with sitting(table) as at:
        giver, seat = at.seat_of(user), at.seat(number)
        at.require_running(epoch)
        if seat is giver:
            raise Refusal(Why.OWN_CLOCK)
        clock = schedule.clock_of(seat)
        if clock is None or seat.prompt != prompt:
            raise Refusal(Why.NOT_WAITING)
        if clock.settled(at.now).left + clock.allowance > MOST_TIME_IN_HAND.total_seconds():
            raise Refusal(Why.ENOUGH_TIME)
        schedule.add_time(at, seat, timedelta(seconds=clock.allowance))
        at.remark(Remark.TIME_GIVEN, seat, by=giver.number, seconds=int(clock.allowance))


def vote(table: int | str, user: User, wish: Vote | None) -> None:
    """Ask for a pause or a cancellation, or take that back.

    A pause needs everybody who is present. Cancelling also needs those who are away: it would take their game.
    """
    with sitting(table) as at:
        seat = at.seat_of(user)
        at.require_running()
        if at.table.hold == Hold.MODERATOR or (wish == Vote.PAUSE and at.table.hold == Hold.SET_ASIDE):
            raise Refusal(Why.HELD_BY_MODERATOR)
        if wish == Vote.PAUSE and at.table.is_paused:
            raise Refusal(Why.PAUSED)
        absence.come_back(at, seat)
        is_news = seat.vote != (wish or "")
        seat.vote = wish or ""
        at.show()
        if wish is None:
            return
        voters = [other for other in at.people() if wish == Vote.CANCEL or other.control == Control.PERSON]
        undecided = [other for other in voters if other.vote != wish]
        if not undecided and wish == Vote.CANCEL:
            at.end(Ending.CANCELLED)
        elif not undecided:
            at.set_hold(Hold.AGREED)
            at.remark(Remark.PAUSED, tell=True)
        elif is_news:
            remark = Remark.WANTS_PAUSE if wish == Vote.PAUSE else Remark.WANTS_CANCEL
            at.remark(remark, seat)
            for other in undecided:
                at.notify(other, Notice.Kind.TABLE, remark=remark, seat=seat.number)


def resume(table: int | str, user: User) -> None:
    with sitting(table) as at:
        seat = at.seat_of(user)
        at.require_running()
        if at.table.hold in (Hold.MODERATOR, Hold.SET_ASIDE):
            raise Refusal(Why.HELD_BY_MODERATOR)
        if not at.table.hold:
            raise Refusal(Why.NOT_PAUSED)
        seat.present_at = at.now
        at.set_hold(None)
        at.remark(Remark.RESUMED, seat, tell=True)
        absence.come_back(at, seat)
