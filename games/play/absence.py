"""What happens when a player does not move: a move made for them, a bot in their seat, and the way back."""

from accounts.models import User
from games.models import Control, Hold, Notice, Origin, Seat, Status
from games.play import holidays, lobby, outages, schedule
from games.play.codes import Remark, Why
from games.play.sitting import Sitting, sitting
from games.rules.contract import Refusal

MISSES_UNTIL_AWAY = 2
_LONGEST_TURN = 6


def time_out(at: Sitting, seat: Seat) -> None:
    """Deal with a prompt whose time is up: a pass, an automatic holiday, or a miss."""
    if not at.prompts()[seat.number].required:
        move_for(at, seat, Origin.DEADLINE)
    elif not holidays.take_in_place_of_miss(at, seat):
        seat.misses += 1
        seat.late += 1
        at.remark(Remark.MISSED, seat)
        move_for(at, seat, Origin.DEADLINE)
        at.notify(seat, Notice.Kind.MOVED)
        if seat.misses >= MISSES_UNTIL_AWAY and at.table.status == Status.RUNNING:
            seat.control = Control.AWAY
            at.remark(Remark.AWAY, seat)
            at.notify(seat, Notice.Kind.TABLE, remark=Remark.AWAY, seat=seat.number)


def move_for(at: Sitting, seat: Seat, origin: Origin) -> None:
    """Answer a seat's prompt cautiously, and finish its turn: one absence should cost the others one wait."""
    prompt, round_begun = at.prompts()[seat.number], at.rules.round(at.state)
    for _step in range(_LONGEST_TURN):
        at.act(seat.number, at.game.policies.cautious(at.view(seat), prompt), origin)
        prompts = at.prompts()
        following = prompts.get(seat.number) if len(prompts) == 1 else None
        same_turn = following and following.notice == prompt.notice and at.rules.round(at.state) == round_begun
        if not (following and same_turn and prompt.required and following.required):
            return
        prompt = following


def ask_for_move(table: int | str, user: User, number: int, prompt: str, *, epoch: int | None = None) -> None:
    """Have an opponent's overdue move made, where that does not happen by itself."""
    outages.site_is_up()
    with sitting(table) as at:
        asker, seat = at.seat_of(user), at.seat(number)
        at.require_running(epoch)
        if seat is asker:
            raise Refusal(Why.OWN_CLOCK)
        if seat.prompt != prompt or not seat.clock:
            raise Refusal(Why.NOT_WAITING)
        schedule.credit_stops(at)
        schedule.update(at)
        if seat.deadline is None or seat.deadline > at.now:
            raise Refusal(Why.NOT_OVERDUE)
        at.remark(Remark.ASKED_FOR_MOVE, seat, by=asker.number)
        time_out(at, seat)


def come_back(at: Sitting, seat: Seat) -> None:
    seat.misses = 0
    if seat.control == Control.AWAY:
        seat.control = Control.PERSON
        at.remark(Remark.BACK, seat)
    if at.table.hold == Hold.ASLEEP:
        at.set_hold(None)
        at.remark(Remark.RESUMED, seat)


def take_back(table: int | str, user: User) -> None:
    with sitting(table) as at:
        seat = at.seat_of(user)
        at.require_running()
        seat.present_at = at.now
        come_back(at, seat)


def hand_to_bot(at: Sitting, seat: Seat) -> None:
    seat.control, seat.vote = Control.RESIGNED, ""
    at.leave_bot_orders(seat)


def resign(table: int | str, user: User) -> None:
    with sitting(table) as at:
        seat = at.seat_of(user)
        at.require_running()
        hand_to_bot(at, seat)
        at.remark(Remark.RESIGNED, seat, tell=True)


def leave_all_tables(user: User) -> None:
    """For an account that is suspended or deleted: leave the waiting rooms, and hand every running seat to a bot."""
    user.invitations.all().delete()
    kept = Seat.objects.filter(user=user, table__status__in=[Status.OPEN, Status.RUNNING])
    for table_id in kept.exclude(control=Control.RESIGNED).order_by("table_id").values_list("table_id", flat=True):
        with sitting(table_id) as at:
            for seat in at.people():
                if seat.user_id == user.pk and at.table.status == Status.OPEN:
                    lobby.vacate(at, seat)
                elif seat.user_id == user.pk and at.table.status == Status.RUNNING:
                    hand_to_bot(at, seat)
                    at.remark(Remark.RESIGNED, seat, tell=True)
