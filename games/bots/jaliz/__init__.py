"""Jaliz's bots, standing orders, hints and moves at a deadline."""

from collections.abc import Collection, Sequence
from random import Random

from games.bots.contract import Followed, Hint, Level, Policies, StandingOrders
from games.bots.jaliz import advice, buying, easy, following, hints, normal, strong
from games.bots.jaliz.evaluator import Evaluator
from games.bots.jaliz.forecast import Forecast
from games.bots.jaliz.lesson import JalizLesson
from games.bots.jaliz.orders import OF_A_BOT, STOPPED, Orders
from games.bots.jaliz.review import JalizReviewer
from games.rules.contract import Action, Happening, Prompt
from games.rules.jaliz import View


class JalizOrders(StandingOrders[View]):
    orders_type = Orders

    def stopped(self) -> Orders:
        return STOPPED

    def woken(self, happenings: Sequence[Happening], seats: int) -> Sequence[int]:
        return following.woken(happenings, seats)

    def may_act(self, orders: Orders, seat: int, happenings: Sequence[Happening]) -> bool:
        return following.may_act(orders, seat, happenings)

    def follow(self, orders: Orders, view: View, happenings: Sequence[Happening]) -> Followed:
        return following.follow(orders, view, happenings)

    def after_change(self, orders: Orders, view: View, *, paused: bool = False) -> Followed:
        return following.after_change(orders, view, paused=paused)

    def of_bot(self, level: Level, view: View) -> Orders:
        # Orders are for other players' markets, so a bot that has yet to end its turn needs none.
        if level == Level.EASY or (view.seat == view.active and view.prompt and not view.event):
            return OF_A_BOT
        return strong.orders(Forecast(view)) if level == Level.STRONG else buying.orders(Evaluator(view))


class JalizPolicies(Policies[View]):
    standing_orders = JalizOrders()
    lesson = JalizLesson()
    reviewer = JalizReviewer()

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
        return hints.explain(view, hints.move(view, prompt, rng))

    def pauses_for(self, view: View, orders: Orders) -> bool:
        return advice.may_still_bid(orders, view)

    def explain(self, view: View, action: Action) -> Hint:
        return hints.explain(view, action)


POLICIES = JalizPolicies()
