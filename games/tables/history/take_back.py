"""A player takes their own last move back. As with a rollback, the log keeps it, and a new epoch begins."""

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import HintRequest, Move, Notice, Seat
from games.rules.contract import Refusal
from games.tables.clocks import timing
from games.tables.clocks.clock import read_clock
from games.tables.history import checkpoints, corrections, replay
from games.tables.history.checkpoints import Checkpoint
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table

LAST_EPOCH = 30_000
"""The column holds 32,767. The rest are left for moderators."""


def take_back(table: int | str, user: User, move: int, *, epoch: int, once: str = "") -> LockedTable:
    """Undo the move with that number. Idempotent: it does nothing if `once` is already in the log."""
    replayed = replay.ahead_of_lock(table, move - 1)
    with lock_table(table) as locked:
        seat, entries = locked.seat_of(user), Move.objects.filter(table_id=locked.table.pk)
        if once and entries.filter(once=once).exists():
            return locked
        locked.require_running(epoch)
        checkpoint = checkpoints.undoable(locked.table, seat, locked.now)
        if checkpoint is None or checkpoint.move != move or epoch >= LAST_EPOCH:
            raise Refusal(RefusalCode.CANNOT_TAKE_BACK)
        earlier = checkpoints.of_seat(locked.table, seat)[:-1]

        try:
            locked.set_state(replay.state_under_lock(locked.table, move - 1, replayed))
        except replay.BROKEN:
            raise Refusal(RefusalCode.CANNOT_TAKE_BACK) from None
        entries.filter(number=move).update(undone=True)
        _begin_epoch(locked, checkpoint)
        _restore_seats(locked, seat, checkpoint)
        locked.remark(Remark.TOOK_BACK, seat)
        locked.entries[-1].once = once or None
        seat.seen_move, seat.present_at = locked.table.last_move, locked.now
        checkpoints.store(locked.table, seat, earlier)
    return locked


def _restore_seats(locked: LockedTable, seat: Seat, checkpoint: Checkpoint) -> None:
    """A restored clock has its old deadline, so the time since the move counts as used."""
    for stopped in checkpoint.clocks:
        other = locked.seat(stopped.seat)
        other.prompt = stopped.prompt
        timing.set_clock(other, read_clock(stopped.clock) if stopped.clock else None)
    seat.on_time = checkpoint.on_time
    if checkpoint.orders and seat.orders == checkpoint.orders[1]:
        seat.orders = checkpoint.orders[0]
        corrections.withdraw_order_notes(locked, seat, checkpoint.move)


def _begin_epoch(locked: LockedTable, checkpoint: Checkpoint) -> None:
    """Increment the epoch. Prompt and offer ids will be reused, so forms, hints and notices for old ones go stale."""
    table = locked.table
    unaffected = Notice.objects.filter(table_id=table.pk, epoch=table.epoch)
    unaffected = unaffected.exclude(created_at__gte=checkpoint.at, prompt__gt="")
    table.epoch += 1
    unaffected.update(epoch=table.epoch)
    HintRequest.objects.filter(pk=table.pk).delete()
