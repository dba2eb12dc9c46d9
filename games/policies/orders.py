"""Lets standing orders act after a move, in the same way on the site and in a simulation."""

from collections import deque
from collections.abc import MutableMapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.policies.contract import OrderNote, StandingOrders
from games.rules.contract import Action, Happening, Rules

MOST_ACTIONS = 60
"""Orders may wake orders. Past this many actions in one move, the rest wait for the next occasion."""

BROKEN = OrderNote("broken")


class OrderedMove(NamedTuple):
    seat: int
    action: Action
    happenings: list[Happening]


@dataclass
class OrdersRun:
    state: Any
    moves: list[OrderedMove] = field(default_factory=list)
    notes: list[tuple[int, OrderNote]] = field(default_factory=list)
    errors: list[Exception] = field(default_factory=list)


def follow_orders(
    rules: Rules[Any, Any, Any],
    standing: StandingOrders[Any],
    state: Any,
    happenings: Sequence[Happening],
    orders: MutableMapping[int, Any],
) -> OrdersRun:
    """Follow every order that the happenings wake. `orders` has an entry for each seat, and is updated."""
    run = OrdersRun(state)
    pending = deque([happenings])
    while pending:
        news = pending.popleft()
        for seat in standing.woken(news, len(orders)):
            if len(run.moves) >= MOST_ACTIONS:
                return run
            done = len(run.moves)
            try:
                orders[seat] = _follow_one(rules, standing, run, seat, orders[seat], news)
            except Exception as error:  # One player's broken order must not undo another's move.
                orders[seat] = standing.stopped()
                run.notes.append((seat, BROKEN))
                run.errors.append(error)
            pending.extend(move.happenings for move in run.moves[done:])
    return run


def _follow_one(
    rules: Rules[Any, Any, Any],
    standing: StandingOrders[Any],
    run: OrdersRun,
    seat: int,
    orders: Any,
    news: Sequence[Happening],
) -> Any:
    """Add all of one seat's actions to the run, or none of them. Returns what is left of its orders."""
    heard = [told for happening in news if (told := rules.told(happening, seat)) is not None]
    followed = standing.follow(orders, rules.view(run.state, seat), heard)
    state, moves = run.state, []
    for action in followed.actions:
        state, happenings = rules.apply(state, seat, action)
        moves.append(OrderedMove(seat, action, happenings))
    run.state = state
    run.moves += moves
    run.notes += [(seat, note) for note in followed.notes]
    return followed.orders
