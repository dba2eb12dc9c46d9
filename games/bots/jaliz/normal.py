"""The rule-of-thumb bot, and the cautious move that is made for an absent player."""

from collections.abc import Collection

from games.bots.jaliz import bargaining, buying, events, farming, selling
from games.bots.jaliz.evaluator import Evaluator
from games.rules.contract import Action, Prompt
from games.rules.jaliz import RULES, View
from games.rules.jaliz.actions import Choose, Keep, Pass, Plant
from games.rules.jaliz.planner import default_plan
from games.rules.jaliz.public import Question
from games.rules.jaliz.turn import planting_range


def decide(evaluator: Evaluator, prompt: Prompt, people: Collection[int] = ()) -> Action:
    market = evaluator.view.market
    if evaluator.view.event:
        return events.answer(evaluator, prompt)
    if market and prompt.kind == Question.OFFERS:
        if market.seller == evaluator.seat:
            return bargaining.while_waiting(evaluator, market, prompt, people)
        return buying.answer(evaluator, market, prompt)
    if chore := farming.chore(evaluator):
        return chore
    if market is None:
        return farming.plant(evaluator, prompt)
    if not evaluator.view.options.haggling:
        return selling.best_sale(evaluator, market).action
    return bargaining.sell(evaluator, market, people)


def cautious(view: View, prompt: Prompt) -> Action:
    """No trade, no purchase, and no more cards planted than the rules demand."""
    if not prompt.required:
        return Pass(prompt.id)
    if view.market:
        return Keep(view.market.id, default_plan(view.fields, view.market.cards))
    evaluator, choices = Evaluator(view), RULES.choices(view)
    if choices.rank:
        return events.rank(evaluator, choices.rank)
    if choices.pick:
        return Choose(prompt.id, events.best_pick(evaluator, choices.pick))
    least, _most = planting_range(view, prompt.actor)
    return Plant(prompt.id, farming.best_planting(evaluator, least, least).sowing.plan)
