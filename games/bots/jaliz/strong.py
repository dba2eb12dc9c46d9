"""What the strong bot does that the normal one does not: it names prices, saves up for a field, and bids harder."""

from collections.abc import Collection
from random import Random
from typing import Final

from msgspec.structs import replace

from games.bots.jaliz import bargaining, farming, normal, pricing, selling, weights
from games.bots.jaliz.forecast import Forecast
from games.bots.jaliz.orders import OF_A_BOT, Orders, Want
from games.bots.jaliz.sowing import sowings
from games.rules.contract import Action, Prompt
from games.rules.jaliz.actions import CallForOffers, Harvest
from games.rules.jaliz.anytime import price_of, why_not_harvest
from games.rules.jaliz.crops import in_order, kinds, without
from games.rules.jaliz.public import Item, Question

WANTED_AT_A_TIME: Final = 2
MOST_PAID: Final = 2


def decide(evaluator: Forecast, prompt: Prompt, rng: Random, people: Collection[int] = ()) -> Action:
    view, market = evaluator.view, evaluator.view.market
    if prompt.kind in (Question.PLANT, Question.MARKET) and (harvest := _save_up(evaluator)):
        return harvest
    if market is None or prompt.kind != Question.MARKET:
        return normal.decide(evaluator, prompt, people)
    if chore := farming.chore(evaluator):
        return chore
    sale = selling.best_sale(evaluator, market)
    if bargaining.may_call(market) and (call := pricing.call(evaluator, market, sale, rng)):
        return call
    if not view.options.haggling:
        return sale.action
    if bargaining.must_wait_for_people(view, market, people):
        return CallForOffers(market.id)
    return bargaining.answer_offers(evaluator, market, sale, people)


def _save_up(evaluator: Forecast) -> Harvest | None:
    """Harvest early if that pays for the third field."""
    view = evaluator.view
    short = price_of(Item.THIRD_FIELD, view.options.numbers) - view.me.coins
    if view.me.third_field or short <= 0 or evaluator.turns < weights.FIELD_TURNS + 1:
        return None
    losses = {
        index: evaluator.harvest_loss(index)
        for index, field in enumerate(evaluator.fields)
        if field.worth.coins >= short and not why_not_harvest(view, field)
    }
    index = min(losses, key=losses.__getitem__, default=None)
    if index is None or losses[index] > weights.SAVING or not (contents := evaluator.fields[index].contents):
        return None
    return Harvest(index, contents)


def orders(evaluator: Forecast) -> Orders:
    """Want each crop that is worth having, even at the cost of the cheapest field, and pay what leaves a profit."""
    fields, now = evaluator.fields, evaluator.now
    costs = {card: now - evaluator.worth(fields, without(evaluator.hand, (card,))) for card in kinds(evaluator.hand)}
    spare = in_order(card for card, cost in costs.items() if cost <= weights.SPARE)
    price = max([0.0, *(costs[card] for card in spare)]) + weights.BID
    cheapest, is_full = evaluator.cheapest_field(), all(field.crop for field in fields)
    wants = []
    for crop in evaluator.view.crops:
        ways = [w for w in sowings(fields, (crop,)) if not w.harvests or (is_full and w.plan[0].field == cheapest)]
        gain = max((way.coins + evaluator.worth(way.fields, evaluator.hand) for way in ways), default=now) - now
        if gain > weights.WANT:
            wants.append(Want(crop, WANTED_AT_A_TIME, min(MOST_PAID, int(gain / price))))
    return replace(OF_A_BOT, wants=tuple(wants), spare=spare).clearing(fields, cheapest, True)
