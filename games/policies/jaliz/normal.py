"""The rule-of-thumb bot, and the cautious move that is made for an absent player."""

from collections.abc import Collection

from games.policies.jaliz import bargaining, buying, events, farming, selling
from games.policies.jaliz.judge import Judge
from games.rules.contract import Action, Prompt
from games.rules.jaliz import RULES, View
from games.rules.jaliz.actions import Choose, Keep, Pass, Plant
from games.rules.jaliz.planner import default_plan
from games.rules.jaliz.public import Question
from games.rules.jaliz.turn import planting_range


def decide(judge: Judge, prompt: Prompt, people: Collection[int] = ()) -> Action:
    market = judge.view.market
    if judge.view.event:
        return events.answer(judge, prompt)
    if market and prompt.kind == Question.OFFERS:
        if market.seller == judge.seat:
            return bargaining.while_waiting(judge, market, prompt, people)
        return buying.answer(judge, market, prompt)
    if chore := farming.chore(judge):
        return chore
    if market is None:
        return farming.plant(judge, prompt)
    return bargaining.sell(judge, market, people) if judge.view.options.haggling else selling.sell(judge, market)


def cautious(view: View, prompt: Prompt) -> Action:
    """No trade, no purchase, and no more cards planted than the rules demand."""
    if not prompt.required:
        return Pass(prompt.id)
    if view.market:
        return Keep(view.market.id, default_plan(view.fields, view.market.cards))
    judge, choices = Judge(view), RULES.choices(view)
    if choices.rank:
        return events.rank(judge, choices.rank)
    if choices.pick:
        return Choose(prompt.id, events.best_pick(judge, choices.pick))
    least, _most = planting_range(view, prompt.actor)
    return Plant(prompt.id, farming.best_planting(judge, least, least).sowing.plan)
