"""Jaliz between people who are never online together, on a simulated clock. See docs/developers/bots.md.

This is the yardstick for the market: tune the orders and the fallback against it, never it against them.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from games.bots.jaliz import buying, farming, normal
from games.bots.jaliz.advice import may_plant_ahead
from games.bots.jaliz.evaluator import Evaluator
from games.bots.jaliz.orders import STOPPED, Orders
from games.bots.simulation.runner import MOST_ACTIONS, BotTable, Plan, Played, play_out
from games.rules.contract import TABLE, Action, Prompt
from games.rules.jaliz import View
from games.rules.jaliz.actions import CallForOffers
from games.rules.jaliz.fields import Plan as Planting
from games.rules.jaliz.public import Phase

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
    """The turns, waits, days and trades of one game."""

    finished: bool
    turns: int
    waits: int
    days: float
    trades: int
    paid_trades: int = 0
    """Those in which a card or a token went each way."""


class Compared(NamedTuple):
    """One deal and one set of people, in our market, in one that asks everyone, and in ours without orders."""

    played: Played
    ours: Pace
    ask_everyone: Pace
    without_orders: Pace | None = None


class Person(Evaluator):
    """How the model's people judge: by the normal bot's values, without the short cuts that were tuned for it."""

    haggles_with_bots = True
    worth_wanting = Evaluator.margin

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.tries_every_way = True

    def wants_seeds(self) -> bool:
        return self.view.phase is Phase.PLANT and len(self.hand) <= 2


def looks(zone: float, rng: Random) -> Iterator[float]:
    """The times at which one simulated person visits the site, from midnight UTC. Mail brings no visit forward."""
    for day in count(-1):
        times = sorted(day * DAY + rng.uniform(*AWAKE) - zone for _ in range(rng.choice(LOOKS_A_DAY)))
        yield from (time for time in times if time >= 0)


def tapped_orders(view: View) -> Orders:
    """The orders that a person would set in a few taps: want crops that they grow or hold, and pay with odd cards."""
    thought = buying.orders(Person(view))
    growing = [field.crop for field in view.fields]
    at_hand = [want for want in thought.wants if want.crop in growing or want.crop in view.hand]
    orders = Orders()
    for want in sorted(at_hand, key=lambda want: (want.crop not in growing, -view.hand.count(want.crop)))[:MOST_WANTS]:
        orders = orders.wanting(want.crop, want.cards, want.pay)
    for card in thought.spare:
        orders = orders.sparing(card, 1, view.hand)
    return orders


def _next_planting(view: View) -> Planting:
    """What a person plants ahead: what they would plant if it were their turn now."""
    most = may_plant_ahead(view)
    return farming.best_planting(Person(view), 1, most).sowing.plan if most else ()


class PeopleTable(BotTable):
    """People who decide as `Person` does, and only while they look in.

    At each look they also do what the pages offer: answer and make offers unasked, and plant ahead.
    With `ask_everyone` they play the market as it was before `Options.haggling` and do none of that. They have no
    standing orders, and every market waits for every answer.
    """

    def __init__(self, plan: Plan, number: int, *, ask_everyone: bool, tend_orders: bool = True) -> None:
        self.ask_everyone, self.tend_orders = ask_everyone, tend_orders
        super().__init__(plan, number)
        zones = Random(plan.secret(number, "zones")).sample(TIME_ZONES, len(self.bots))
        self.looks = [looks(zone, Random(plan.secret(number, f"looks in {zone}"))) for zone in zones]
        self.next_look = [next(times) for times in self.looks]
        self.diligence = Random(plan.secret(number, "diligence"))
        self.now = 0.0
        self.waited_since: dict[str, float] = {}
        """When each prompt that has blocked the game began to. Each counts as one wait."""

    def options(self, plan: Plan) -> Any:
        return replace(super().options(plan), **dict.fromkeys(self.rules.flags, not self.ask_everyone))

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
        while self.actions < MOST_ACTIONS and (action := self._next_action(self._view(seat))):
            self.act(seat, action)
        if self.ask_everyone or not self.rules.waiting_for(self.state):
            return
        view, orders = self._view(seat), self.orders[seat]
        if self.diligence.random() < TENDS_ORDERS and self.tend_orders:
            orders = replace(tapped_orders(view), placed=orders.placed)
        self.set_orders(seat, orders.planting_ahead(view, _next_planting(view)))

    def _next_action(self, view: View) -> Action | None:
        if view.prompt:
            return self._decide(view, view.prompt)
        market = view.market
        if self.ask_everyone or market is None:
            return None
        if market.seller != view.seat:
            return buying.bargain(Person(view), market)
        replies = [prompt for prompt in self.rules.bot_prompts(self.state) if prompt.actor == view.seat]
        return self._decide(view, replies[0]) if replies else None

    def _decide(self, view: View, prompt: Prompt) -> Action:
        if self.ask_everyone and view.market and not view.market.called:
            return CallForOffers(view.market.id)
        people = () if self.ask_everyone else range(view.seats)
        return normal.decide(Person(view), prompt, people)

    def pace(self) -> Pace:
        deals = [deal for happening in self.happenings if (deal := self.rules.deal(happening))]
        paid = sum(bool(deal.given and deal.paid) for deal in deals)
        finished = not self.rules.waiting_for(self.state)
        return Pace(finished, self.state.turn, len(self.waited_since), self.now / DAY, len(deals), paid)


def compare(plan: Plan, number: int) -> Compared:
    ours, baseline = (PeopleTable(plan, number, ask_everyone=everyone) for everyone in (False, True))
    played = play_out(ours, plan, number)
    play_out(baseline, plan, number)
    without_orders = PeopleTable(plan, number, ask_everyone=False, tend_orders=False)
    play_out(without_orders, plan, number)
    return Compared(played, ours.pace(), baseline.pace(), without_orders.pace())


def report(games: Sequence[Compared]) -> dict[str, Any]:
    figures = _figures([game.ours for game in games])
    if without_orders := [game.without_orders for game in games if game.without_orders]:
        figures["without_orders"] = _figures(without_orders)
    return figures | {"ask_everyone": _figures([game.ask_everyone for game in games])}


def _figures(paces: Sequence[Pace]) -> dict[str, Any]:
    return {
        "finished": sum(pace.finished for pace in paces),
        "waits_per_turn": round(sum(pace.waits for pace in paces) / sum(pace.turns for pace in paces), 3),
        "days_per_game": round(sum(pace.days for pace in paces) / len(paces), 2),
        "trades_per_game": round(sum(pace.trades for pace in paces) / len(paces), 3),
        "paid_trades_per_game": round(sum(pace.paid_trades for pace in paces) / len(paces), 3),
    }
