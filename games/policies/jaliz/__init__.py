"""Jaliz's bots, standing orders, hints and moves at a deadline."""

from collections.abc import Collection, Sequence
from random import Random

from games.policies.contract import Followed, Hint, Level, Policies, StandingOrders
from games.policies.jaliz import buying, easy, following, hints, normal, strong
from games.policies.jaliz.evaluator import Evaluator
from games.policies.jaliz.forecast import Forecast
from games.policies.jaliz.orders import OF_A_BOT, STOPPED, Orders
from games.rules.contract import Action, Happening, Prompt
from games.rules.jaliz import View


class JalizOrders(StandingOrders[View]):
    orders_type = Orders

    def stopped(self) -> Orders:
        return STOPPED

    def woken(self, happenings: Sequence[Happening], seats: int) -> Sequence[int]:
        return following.woken(happenings, seats)

    def follow(self, orders: Orders, view: View, happenings: Sequence[Happening]) -> Followed:
        return following.follow(orders, view, happenings)

    def after_change(self, orders: Orders, view: View, *, paused: bool = False) -> Followed:
        return following.after_change(orders, view, paused=paused)

    def of_bot(self, level: Level, view: View) -> Orders:
        if level == Level.EASY:
            return OF_A_BOT
        return strong.orders(Forecast(view)) if level == Level.STRONG else buying.orders(Evaluator(view))


class JalizPolicies(Policies[View]):
    standing_orders = JalizOrders()

    def decide(self, level: Level, view: View, prompt: Prompt, rng: Random) -> Action:
        return self.decide_among((), level, view, prompt, rng)

    def decide_among(self, people: Collection[int], level: Level, view: View, prompt: Prompt, rng: Random) -> Action:
        if level == Level.EASY:
            return easy.decide(view, prompt, rng, people)
        if level == Level.STRONG:
            return strong.decide(Forecast(view), prompt, rng, people)
        return normal.decide(Evaluator(view), prompt, people)

    def cautious(self, view: View, prompt: Prompt) -> Action:
        return normal.cautious(view, prompt)

    def hint(self, view: View, prompt: Prompt, rng: Random) -> Hint:
        return hints.hint(view, prompt, rng)


POLICIES = JalizPolicies()
