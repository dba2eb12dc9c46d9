"""A player's own moves and standing orders."""

from collections.abc import Callable
from typing import Any

from django.db import IntegrityError
from django.db.models import Q

from accounts.models import User
from games.models import Move, Origin
from games.play import absence
from games.play.codes import Why
from games.play.sitting import Sitting, sitting
from games.rules.codec import to_json
from games.rules.contract import Action, Refusal


def move(table: int | str, user: User, choose: Callable[[str, Any], Action], *, epoch: int, once: str = "") -> Sitting:
    """Make the move that `choose(game, view)` gives. A one-time id that is in the log does nothing again."""
    try:
        return _move(table, user, choose, epoch, once)
    except (Refusal, IntegrityError):
        # A repeat is either refused by the rules or stopped by the log's constraint, so only then need it be sought.
        its_table = Q(table_id=table) if isinstance(table, int) else Q(table__code=table)
        if not (once and Move.objects.filter(its_table, once=once).exists()):
            raise
    with sitting(table) as at:
        at.seat_of(user)
    return at


def _move(table: int | str, user: User, choose: Callable[[str, Any], Action], epoch: int, once: str) -> Sitting:
    with sitting(table) as at:
        seat = at.seat_of(user)
        at.require_running(epoch)
        if at.table.is_paused:
            raise Refusal(Why.PAUSED)
        was_timed = seat.deadline and at.table.pace_hours and at.prompts()[seat.number].required
        in_time = was_timed and seat.deadline and seat.deadline >= at.now
        absence.come_back(at, seat)
        seat.present_at = at.now
        at.act(seat.number, choose(at.table.game, at.view(seat)), Origin.PERSON, once)
        seat.seen_move = at.table.last_move
        if in_time and seat.prompt != getattr(at.prompts().get(seat.number), "id", None):
            seat.on_time += 1
    return at


def set_orders(
    table: int | str, user: User, change: Callable[[str, Any, Any], Any], *, epoch: int | None = None
) -> Sitting:
    """Replace the player's standing orders by `change(game, orders, view)`. Nobody else can see that they did."""
    with sitting(table) as at:
        seat = at.seat_of(user)
        at.require_running(epoch)
        if at.game.policies.standing_orders is None:
            raise Refusal(Why.NO_ORDERS)
        seat.orders = to_json(change(at.table.game, at.orders_of(seat), at.view(seat)))
    return at
