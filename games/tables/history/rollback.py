"""Taking a game back to an earlier move. Nothing is erased: later moves are marked undone, and a new epoch begins."""

from typing import Any

from django.db.models import Max

from games.boards.codes import RefusalCode, Remark
from games.models import Move, Table
from games.rules.codec import codec
from games.rules.contract import Refusal
from games.tables import holds, moderating
from games.tables.history import corrections, replay
from games.tables.history.replay import Replayed
from games.tables.locked_table import LockedTable
from games.tables.moderating import ModeratorRefusalCode
from games.tables.seats import control


def last_move(table: Table) -> int:
    return replay.live_moves(table).order_by("-number").values_list("number", flat=True).first() or 0


def points(table: Table) -> list[int]:
    """The move numbers that the game can roll back to, oldest first: the last of each batch, since a batch is atomic.

    The latest move is included only if the stored state is corrupt, since rolling back to it rebuilds the state.
    """
    # An ordering by number would be grouped by as well, and make every entry a batch.
    batches = replay.live_moves(table).order_by().values("batch")
    ends = sorted(batches.annotate(end=Max("number")).values_list("end", flat=True))
    return ends[:-1] if moderating.is_readable(table) else ends


def state_at(table: Table, number: int, replayed: Replayed | None = None) -> Any:
    if number not in points(table):
        raise Refusal(RefusalCode.NO_SUCH_MOVE)
    try:
        return replay.state_under_lock(table, number, replayed)
    except Refusal:
        raise Refusal(RefusalCode.NO_SUCH_MOVE) from None


def shows_cards(table: Table, move: Move) -> bool:
    """Whether somebody learned a hidden card by the move."""
    rules = table.played.rules
    return any(map(rules.shows_cards, codec(rules).happenings(move.happenings)))


def roll_back(locked: LockedTable, number: int, seen: int, reason: str, replayed: Replayed | None = None) -> None:
    """Take the game back to a move. `seen` is the last that the preview showed, so none is undone unawares."""
    locked.require_running()
    if seen != last_move(locked.table):
        raise Refusal(ModeratorRefusalCode.MOVED_ON)
    go_back(locked, number, replayed)
    locked.remark(Remark.ROLLED_BACK, tell=True, move=number, reason=reason)


def go_back(locked: LockedTable, number: int, replayed: Replayed | None) -> None:
    """Undo every move after this one. The caller logs why."""
    table = locked.table
    locked.set_state(state_at(table, number, replayed))
    replay.live_moves(table).filter(number__gt=number).update(undone=True)
    corrections.mark_undone(locked, number)
    table.epoch += 1
    holds.forget_failures(locked)
    for seat in locked.seats:
        seat.vote = ""
        control.reset_prompt(seat)
        locked.leave_bot_orders(seat)
