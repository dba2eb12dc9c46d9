"""Time-outs: a move made for a player whose time is up, a bot in their seat, and reclaiming it."""

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import Notice, Origin, Seat, Status
from games.rules.contract import Refusal
from games.tables.clocks import holidays, outages, timing
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.seats import control

MISSES_UNTIL_AWAY = 2
_LONGEST_TURN = 6


def time_out(locked: LockedTable, seat: Seat) -> None:
    """Deal with a prompt whose time is up: a pass, an automatic holiday, or a miss."""
    if not locked.prompts()[seat.number].required:
        move_for(locked, seat, Origin.DEADLINE)
    elif not holidays.take_in_place_of_miss(locked, seat):
        seat.misses += 1
        seat.late += 1
        locked.remark(Remark.MISSED, seat)
        move_for(locked, seat, Origin.DEADLINE)
        locked.notify(seat, Notice.Kind.MOVED)
        if seat.misses >= MISSES_UNTIL_AWAY and locked.table.status == Status.RUNNING:
            control.mark_away(locked, seat)


def move_for(locked: LockedTable, seat: Seat, origin: Origin) -> None:
    """Answer a seat's prompt cautiously, and finish its turn: one absence should cost the others one wait."""
    prompt, round_begun = locked.prompts()[seat.number], locked.rules.round(locked.state)
    for _step in range(_LONGEST_TURN):
        locked.act(seat.number, locked.game.policies.cautious(locked.view(seat), prompt), origin)
        prompts = locked.prompts()
        following = prompts.get(seat.number) if len(prompts) == 1 else None
        same_turn = following and following.notice == prompt.notice and locked.rules.round(locked.state) == round_begun
        if not (following and same_turn and prompt.required and following.required):
            return
        prompt = following


def ask_for_move(table: int | str, user: User, number: int, prompt: str, *, epoch: int | None = None) -> None:
    """Have an opponent's overdue move made, where that does not happen by itself."""
    outages.site_is_up()
    with lock_table(table, by=user) as locked:
        asker, seat = locked.seat_of(user), locked.seat(number)
        locked.require_running(epoch)
        if seat is asker:
            raise Refusal(RefusalCode.OWN_CLOCK)
        if seat.prompt != prompt or not seat.clock:
            raise Refusal(RefusalCode.NOT_WAITING)
        timing.credit_stops(locked)
        timing.update(locked)
        if seat.deadline is None or seat.deadline > locked.now:
            raise Refusal(RefusalCode.NOT_OVERDUE)
        locked.remark(Remark.ASKED_FOR_MOVE, seat, by=asker.number)
        time_out(locked, seat)


def reclaim_seat(table: int | str, user: User) -> None:
    with lock_table(table, by=user) as locked:
        seat = locked.seat_of(user)
        locked.require_running()
        seat.present_at = locked.now
        control.come_back(locked, seat)
