"""Lets standing orders act after a move, in the same way on the site and in a simulation."""

from collections import deque
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from games.bots.contract import Followed, OrderNote, StandingOrders
from games.rules.contract import Action, Happening, Rules

MOST_ACTIONS = 60
"""Orders can trigger other orders. After this many actions in one move, the rest wait for the next trigger."""

BROKEN = OrderNote("broken")


class OrderedMove(NamedTuple):
    """An action that a standing order took."""

    seat: int
    action: Action
    happenings: list[Happening]


@dataclass
class OrdersRun:
    """All that standing orders did after one move, and the state that they left."""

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
    """Run all standing orders that the happenings trigger. `orders` has an entry per seat, and is updated in place."""
    follower = _Follower(rules, standing, orders, OrdersRun(state))
    follower.wake([happenings])
    return follower.run


def follow_change(
    rules: Rules[Any, Any, Any],
    standing: StandingOrders[Any],
    state: Any,
    seat: int,
    orders: MutableMapping[int, Any],
    *,
    paused: bool = False,
) -> OrdersRun:
    """Follow a seat's orders that have just been changed, and then every order that they wake."""
    follower = _Follower(rules, standing, orders, OrdersRun(state))
    follower.wake(follower.follow(seat, partial(standing.after_change, paused=paused)))
    return follower.run


@dataclass
class _Follower:
    rules: Rules[Any, Any, Any]
    standing: StandingOrders[Any]
    orders: MutableMapping[int, Any]
    run: OrdersRun

    def wake(self, batches: Iterable[Sequence[Happening]]) -> None:
        pending = deque(batches)
        while pending:
            news = pending.popleft()
            for seat in self.standing.woken(news, len(self.orders)):
                if len(self.run.moves) >= MOST_ACTIONS:
                    return
                if self.standing.may_act(self.orders[seat], seat, news):
                    pending += self._tell(seat, news)

    def _tell(self, seat: int, news: Sequence[Happening]) -> list[list[Happening]]:
        heard = [told for happening in news if (told := self.rules.told(happening, seat)) is not None]
        return self.follow(seat, lambda orders, view: self.standing.follow(orders, view, heard))

    def follow(self, seat: int, decide: Callable[[Any, Any], Followed]) -> list[list[Happening]]:
        """Add all of one seat's actions to the run, or none of them. Returns what each of them made happen."""
        run, state, moves = self.run, self.run.state, []
        try:
            followed = decide(self.orders[seat], self.rules.view(state, seat))
            for action in followed.actions:
                state, happenings = self.rules.apply(state, seat, action)
                moves.append(OrderedMove(seat, action, happenings))
        except Exception as error:  # One player's broken order must not undo another's move.
            self.orders[seat] = self.standing.stopped()
            run.notes.append((seat, BROKEN))
            run.errors.append(error)
            return []
        self.orders[seat], run.state = followed.orders, state
        run.moves += moves
        run.notes += [(seat, note) for note in followed.notes]
        return [move.happenings for move in moves]
