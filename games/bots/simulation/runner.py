"""Plays one game between bots, with standing orders followed as on the site."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, Final, NamedTuple

from games.bots.contract import Level
from games.bots.orders import OrdersRun, follow_change, follow_orders
from games.bots.simulation.counts import count
from games.catalog import GAMES, Game
from games.rules.contract import TABLE, Action, Happening, Record, Result

MOST_ACTIONS: Final = 100_000
"""A game still going after this many is reported as unfinished."""


class Plan(NamedTuple):
    """A series of games. Each depends on the plan and its own number alone, so any process may play any of them."""

    game: str
    options: Record
    bots: tuple[Level, ...]
    seed: int

    def seating(self, number: int) -> tuple[Level, ...]:
        """The bots by seat in one game. Every bot moves on one seat each game."""
        return tuple(self.bots[(seat - number) % len(self.bots)] for seat in range(len(self.bots)))

    def secret(self, number: int, purpose: str) -> bytes:
        return hashlib.sha256(f"{purpose}:{self.seed}:{number}".encode()).digest()


class Played(NamedTuple):
    """The outcome of one simulated game."""

    bots: tuple[Level, ...]
    finished: bool
    rounds: int
    actions: int
    result: Result
    counts: Counter[tuple[str, str]]


class BotTable:
    """A game in progress, with each seat's standing orders."""

    def __init__(self, plan: Plan, number: int) -> None:
        game, bots = GAMES[plan.game], plan.seating(number)
        self.rules = game.rules
        state, happenings = game.rules.start(self.options(plan), len(bots), plan.secret(number, "deal"))
        self._begin(game, state, bots, Random(plan.secret(number, "bots")))
        self._after(happenings)

    @classmethod
    def resuming(cls, game: Game, state: Any, bots: tuple[Level, ...], rng: Random) -> "BotTable":
        """A game that goes on from a state, in place of a plan's deal."""
        table = cls.__new__(cls)
        table._begin(game, state, bots, rng)
        return table

    def _begin(self, game: Game, state: Any, bots: tuple[Level, ...], rng: Random) -> None:
        self.rules, self.policies = game.rules, game.policies
        self.state, self.bots, self.rng = state, bots, rng
        self.actions = 0
        self.happenings: list[Happening] = []
        self.orders: dict[int, Any] = {}
        for seat in range(len(bots)):
            self.leave_orders(seat)

    def options(self, plan: Plan) -> Any:
        return self.rules.newest(plan.options)

    def step(self) -> bool:
        """Let the table, or else the first bot that is asked, act once. False when the game is over."""
        prompts = self.rules.waiting_for(self.state)
        if not prompts:
            return False
        # The table is never asked along with anybody else.
        prompt = (self.rules.bot_prompts(self.state) or prompts)[0]
        if prompt.actor == TABLE:
            action = self.rules.table_action(self.state, prompt)
        else:
            view = self.rules.view(self.state, prompt.actor)
            action = self.policies.decide(self.bots[prompt.actor], view, prompt, self.rng)
        self.act(prompt.actor, action)
        return True

    def act(self, actor: int, action: Action) -> None:
        self.state, happenings = self.rules.apply(self.state, actor, action)
        self.actions += 1
        if actor != TABLE:
            self.leave_orders(actor)
        self._after(happenings)

    def act_in_a_row(self, seat: int, actions: Sequence[Action]) -> None:
        """Several actions of one seat, with no standing order acting between them."""
        news: list[Happening] = []
        for action in actions:
            self.state, happenings = self.rules.apply(self.state, seat, action)
            news += happenings
        self.actions += len(actions)
        self.leave_orders(seat)
        self._after(news)

    def leave_orders(self, seat: int) -> None:
        if standing := self.policies.standing_orders:
            self.orders[seat] = standing.of_bot(self.bots[seat], self.rules.view(self.state, seat))

    def set_orders(self, seat: int, orders: Any) -> None:
        """Change a seat's orders as a person does on the site, where they act at once."""
        if standing := self.policies.standing_orders:
            self.orders[seat] = orders
            self._record(follow_change(self.rules, standing, self.state, seat, self.orders))

    def _after(self, happenings: Sequence[Happening]) -> None:
        self.happenings += happenings
        if standing := self.policies.standing_orders:
            self._record(follow_orders(self.rules, standing, self.state, happenings, self.orders))

    def _record(self, run: OrdersRun) -> None:
        if run.errors:
            # The site shields a move from a broken order. A simulation is run to find one.
            raise run.errors[0]
        self.state = run.state
        self.actions += len(run.moves)
        self.happenings += [happening for move in run.moves for happening in move.happenings]


def play(plan: Plan, number: int) -> Played:
    return play_out(BotTable(plan, number), plan, number)


def play_out(table: BotTable, plan: Plan, number: int) -> Played:
    try:
        while table.actions < MOST_ACTIONS and table.step():
            pass
    except Exception as error:
        error.add_note(f"In game {number} of seed {plan.seed}, after {table.actions} actions.")
        raise
    rules, state = table.rules, table.state
    counts = count(rules, plan.options, table.happenings)
    return Played(
        table.bots, not rules.waiting_for(state), rules.round(state), table.actions, rules.result(state), counts
    )
