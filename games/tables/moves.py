"""A player's own moves and standing orders."""

from collections.abc import Callable
from typing import Any

from django.db import IntegrityError
from django.db.models import Q

from accounts.models import User
from games.boards.codes import RefusalCode
from games.models import Move, Origin
from games.rules.contract import Action, Refusal
from games.tables import guide
from games.tables.history import checkpoints
from games.tables.locked_table import LockedTable
from games.tables.locking import lock_table
from games.tables.seats import control


def move(
    table: int | str, user: User, choose: Callable[[str, Any], Action], *, epoch: int, once: str = ""
) -> LockedTable:
    """Make the move that `choose(game, view)` gives. Idempotent: it does nothing if `once` is already in the log."""
    try:
        return _move(table, user, choose, epoch, once)
    except (Refusal, IntegrityError):
        # A repeat is either refused by the rules or stopped by the log's constraint, so only then need it be sought.
        its_table = Q(table_id=table) if isinstance(table, int) else Q(table__code=table)
        if not (once and Move.objects.filter(its_table, once=once).exists()):
            raise
    with lock_table(table) as locked:
        locked.seat_of(user)
    return locked


def _move(table: int | str, user: User, choose: Callable[[str, Any], Action], epoch: int, once: str) -> LockedTable:
    with lock_table(table) as locked:
        seat = locked.seat_of(user)
        locked.require_running(epoch)
        if locked.table.is_paused:
            raise Refusal(RefusalCode.PAUSED)
        was_timed = seat.deadline and locked.table.pace_hours and locked.prompts()[seat.number].required
        in_time = was_timed and seat.deadline and seat.deadline >= locked.now
        recorder = checkpoints.Recorder(locked, seat)
        control.come_back(locked, seat)
        seat.present_at = locked.now
        view = locked.view(seat)
        action = choose(locked.table.game, view)
        guide.check_move(locked.table, view, action)
        locked.act(seat.number, action, Origin.PERSON, once)
        seat.seen_move = locked.table.last_move
        if in_time and seat.prompt != getattr(locked.prompts().get(seat.number), "id", None):
            seat.on_time += 1
        recorder.record()
    return locked


def set_orders(
    table: int | str, user: User, change: Callable[[str, Any, Any], Any], *, epoch: int | None = None
) -> LockedTable:
    """Replace the player's standing orders by `change(game, orders, view)`. Others see only the offers that follow."""
    with lock_table(table) as locked:
        seat = locked.seat_of(user)
        locked.require_running(epoch)
        if locked.game.policies.standing_orders is None:
            raise Refusal(RefusalCode.NO_ORDERS)
        guide.check_orders(locked.table, locked.view(seat))
        locked.change_orders(seat, change(locked.table.game, locked.orders_of(seat), locked.view(seat)))
    return locked
