"""Practice tables: one player against bots, from a stored state in place of a fresh deal. They count for nothing."""

from random import SystemRandom
from typing import Any

from django.db import transaction

from accounts import limits
from accounts.models import User
from games.boards.codes import RefusalCode
from games.bots.contract import Level
from games.catalog import GAMES, Game
from games.lobby import new_table
from games.models import Origin, Seat, Status, Table
from games.models.table import new_seed
from games.rules.codec import to_json
from games.rules.contract import TABLE, Refusal
from games.tables import admission
from games.tables.history import replay
from games.tables.locking import lock_table
from games.tables.seats.seating import add_bot, add_seat


def start_guided(user: User, key: str) -> Table:
    """The player's guided game whose guide has more to teach, or else a new one."""
    game = GAMES[key]
    with transaction.atomic():
        _lock(user)
        for table in Table.objects.filter(guided=True, game=key, status=Status.RUNNING, host=user):
            step = game.policies.lesson.step(game.rules.view(table.read_state(), 0))
            if step and not step.is_free:
                return table
        return _open(user, game, game.policies.lesson.start(bytes.fromhex(new_seed())), seat=0, guided=True)


def leave_guide(table: int | str, user: User) -> None:
    """Go on as an ordinary game against bots."""
    with lock_table(table) as locked:
        locked.seat_of(user)
        locked.require_running()
        if locked.table.guided:
            locked.table.guided = False
            for seat in locked.seats:
                seat.coached = seat.has_player
                locked.leave_bot_orders(seat)
            locked.mark_changed()


def play_on(table: Table, seat: Seat, move: int) -> Table:
    """A game from the position after a move of a finished one, with all that the seat had not seen dealt afresh."""
    if not table.is_over or seat.user is None:
        raise Refusal(RefusalCode.NOT_OVER)
    new_table.check_guest(seat.user)
    game, state = table.played, replay.state_at(table, move) if 0 < move <= table.last_move else None
    if state is None or not game.rules.waiting_for(state) or seat.number in game.rules.knocked_out(state):
        raise Refusal(RefusalCode.NO_SUCH_POSITION)
    state = game.rules.sample(game.rules.view(state, seat.number), SystemRandom())
    with transaction.atomic():
        _lock(seat.user)
        return _open(seat.user, game, state, seat.number)


def _lock(user: User) -> None:
    """Lock the user's row, so that concurrent requests cannot both pass the limits on tables."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _open(user: User, game: Game, state: Any, seat: int, *, guided: bool = False) -> Table:
    admission.check_room_for_table(user)
    limits.spend("table", user)
    table = Table.objects.create(
        host=user,
        game=game.key,
        options=to_json(state.options),
        size=state.seats,
        seed=state.seed.hex(),
        start_state=to_json(state),
        guided=guided,
        stop_seen=new_table.last_stop(),
    )
    with lock_table(table.pk) as locked:
        for number in range(table.size):
            if number == seat:
                add_seat(locked, user=user, present_at=locked.now)
            else:
                add_bot(locked, Level.NORMAL)
        locked.table.status, locked.table.started_at, locked.state = Status.RUNNING, locked.now, state
        for each in locked.seats:
            locked.leave_bot_orders(each)
        if guided and (orders := game.policies.lesson.orders(locked.view(locked.seats[seat]))):
            locked.seats[seat].orders = to_json(orders)
        locked.advance(state, [], actor=TABLE, origin=Origin.TABLE)
    return locked.table
