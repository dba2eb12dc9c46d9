"""Jaliz between people who are never online together, on a simulated clock. `docs/correspondence.md` has the model.

This is the yardstick for the market: tune the orders and the fallback against it, never it against them.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from games.policies.contract import Level
from games.policies.jaliz import buying
from games.policies.jaliz.judge import Judge
from games.policies.jaliz.orders import STOPPED, Orders
from games.rules.contract import TABLE, Action, Prompt
from games.rules.jaliz import View
from games.rules.jaliz.actions import CallForOffers
from games.simulation.runner import MOST_ACTIONS, BotTable, Plan, Played, play_out

DAY: Final = 24.0
"""All times are in hours."""
TIME_ZONES: Final = (-8, -5, 0, 1, 3.5, 8, 10)
AWAKE: Final = (7.0, 23.0)
LOOKS_A_DAY: Final = (1, 2, 2, 3)
TENDS_ORDERS: Final = 0.8
"""The chance that somebody who looks in also brings their orders up to date."""
MOST_WANTS: Final = 3
WINDOW: Final = 6.0
"""A new table's time for offers."""


class Pace(NamedTuple):
    """What one game took."""

    finished: bool
    turns: int
    waits: int
    days: float
    trades: int


class Compared(NamedTuple):
    """One deal and one set of people, in our market and in one that asks everyone."""

    played: Played
    ours: Pace
    ask_everyone: Pace


def looks(zone: float, rng: Random) -> Iterator[float]:
    """The times at which one person looks in, from midnight UTC. Mail does not bring them any sooner."""
    for day in count(-1):
        times = sorted(day * DAY + rng.uniform(*AWAKE) - zone for _ in range(rng.choice(LOOKS_A_DAY)))
        yield from (time for time in times if time >= 0)


def tapped_orders(view: View) -> Orders:
    """A new player's orders and a few taps: the crops that they grow or hold, paid for with their odd cards."""
    thought = buying.orders(Judge(view))
    growing = [field.crop for field in view.fields]
    at_hand = [want for want in thought.wants if want.crop in growing or want.crop in view.hand]
    orders = Orders()
    for want in sorted(at_hand, key=lambda want: (want.crop not in growing, -view.hand.count(want.crop)))[:MOST_WANTS]:
        orders = orders.wanting(want.crop, want.cards, want.pay)
    for card in thought.spare:
        orders = orders.sparing(card, 1, view.hand)
    return orders


class PeopleTable(BotTable):
    """People who decide as the normal bot does, but only while they look in.

    With `ask_everyone` there are no standing orders, every market is called, and the call waits for every answer.
    """

    def __init__(self, plan: Plan, number: int, *, ask_everyone: bool) -> None:
        self.ask_everyone = ask_everyone
        super().__init__(plan, number)
        zones = Random(plan.secret(number, "zones")).sample(TIME_ZONES, len(self.bots))
        self.looks = [looks(zone, Random(plan.secret(number, f"looks in {zone}"))) for zone in zones]
        self.next_look = [next(times) for times in self.looks]
        self.diligence = Random(plan.secret(number, "diligence"))
        self.now = 0.0
        self.waited_since: dict[str, float] = {}
        """Every prompt on which the game has stood still: one wait each."""

    def leave_orders(self, seat: int) -> None:
        """Unlike a bot's, a person's orders do not follow each move."""
        self.orders.setdefault(seat, STOPPED if self.ask_everyone else Orders())

    def step(self) -> bool:
        """Go on to the next thing that happens: an event card, the end of a window, or a look."""
        prompts = self.rules.waiting_for(self.state)
        if not prompts:
            return False
        if prompts[0].actor == TABLE:
            self.act(TABLE, self.rules.table_action(self.state, prompts[0]))
            return True
        for prompt in prompts:
            self.waited_since.setdefault(prompt.id, self.now)
        soonest = min(self.next_look)
        timed = [] if self.ask_everyone else [prompt for prompt in prompts if prompt.window]
        closing = min(timed, key=self._deadline, default=None)
        if closing and self._deadline(closing) < soonest:
            self.now = self._deadline(closing)
            self.act(closing.actor, self.policies.cautious(self._view(closing.actor), closing))
        else:
            self.now = soonest
            self._look(self.next_look.index(soonest))
        return True

    def _deadline(self, prompt: Prompt) -> float:
        return self.waited_since[prompt.id] + WINDOW

    def _view(self, seat: int) -> View:
        view: View = self.rules.view(self.state, seat)
        return view

    def _look(self, seat: int) -> None:
        self.next_look[seat] = next(self.looks[seat])
        while self.actions < MOST_ACTIONS and (prompt := (view := self._view(seat)).prompt):
            self.act(seat, self._decide(view, prompt))
        if not self.ask_everyone and self.diligence.random() < TENDS_ORDERS:
            placed = self.orders[seat].placed
            self.orders[seat] = replace(tapped_orders(self._view(seat)), placed=placed)

    def _decide(self, view: View, prompt: Prompt) -> Action:
        if self.ask_everyone and view.market and not view.market.called:
            return CallForOffers(view.market.id)
        return self.policies.decide(Level.NORMAL, view, prompt, self.rng)

    def pace(self) -> Pace:
        trades = sum(self.rules.deal(happening) is not None for happening in self.happenings)
        finished = not self.rules.waiting_for(self.state)
        return Pace(finished, self.state.turn, len(self.waited_since), self.now / DAY, trades)


def compare(plan: Plan, number: int) -> Compared:
    ours, baseline = (PeopleTable(plan, number, ask_everyone=everyone) for everyone in (False, True))
    played = play_out(ours, plan, number)
    play_out(baseline, plan, number)
    return Compared(played, ours.pace(), baseline.pace())


def report(games: Sequence[Compared]) -> dict[str, Any]:
    return _figures([game.ours for game in games]) | {"ask_everyone": _figures([game.ask_everyone for game in games])}


def _figures(paces: Sequence[Pace]) -> dict[str, Any]:
    return {
        "finished": sum(pace.finished for pace in paces),
        "waits_per_turn": round(sum(pace.waits for pace in paces) / sum(pace.turns for pace in paces), 3),
        "days_per_game": round(sum(pace.days for pace in paces) / len(paces), 2),
        "trades_per_game": round(sum(pace.trades for pace in paces) / len(paces), 3),
    }
