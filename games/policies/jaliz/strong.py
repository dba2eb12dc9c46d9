"""What the strong bot does that the normal one does not: it names prices, saves up for a field, and bids harder."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from games.policies.jaliz import normal, selling
from games.policies.jaliz.forecast import Forecast
from games.policies.jaliz.judge import keenness
from games.policies.jaliz.orders import OF_A_BOT, Orders, Want
from games.policies.jaliz.sowing import sowings
from games.rules.contract import Action, Prompt
from games.rules.jaliz.actions import Buy, CallForOffers, Harvest
from games.rules.jaliz.anytime import price_of, why_not_harvest
from games.rules.jaliz.crops import Cards, in_order, kinds, without
from games.rules.jaliz.fields import Clearance, after, first_fit
from games.rules.jaliz.table import Item, Market, Question, Terms

SAVING = 0.5
WAIT = 0.25
SPARE = 0.25
WANT = 0.1
PAYS = 2
CLEAR = True
KEEN = 0.25


class Haggle(NamedTuple):
    chance: float
    gain: float
    terms: Terms


def decide(judge: Forecast, prompt: Prompt) -> Action:
    market = judge.view.market
    if prompt.kind in (Question.PLANT, Question.MARKET) and (harvest := _save_up(judge)):
        return harvest
    action = normal.decide(judge, prompt)
    if market and market.seller == judge.seat and not market.called and not isinstance(action, Harvest | Buy):
        sale = selling.best_sale(judge, market)
        return _call(judge, market, sale) or sale.action
    return action


def _save_up(judge: Forecast) -> Harvest | None:
    """Harvest early if that pays for the third field."""
    view = judge.view
    short = price_of(Item.THIRD_FIELD, view.options.numbers) - view.me.coins
    if view.me.third_field or short <= 0 or judge.turns < 3:
        return None
    losses = {
        index: judge.now - judge.worth_with(index, field.cleared()) - field.worth.coins
        for index, field in enumerate(judge.fields)
        if field.worth.coins >= short and not why_not_harvest(view, field)
    }
    index = min(losses, key=losses.__getitem__, default=None)
    if index is None or losses[index] > SAVING or not (contents := judge.fields[index].contents):
        return None
    return Harvest(index, contents)


def _call(judge: Forecast, market: Market, sale: selling.Sale) -> CallForOffers | None:
    haggles = sorted(_haggles(judge, market, sale), key=lambda haggle: -haggle.chance * haggle.gain)
    chosen: list[Haggle] = []
    for haggle in haggles:
        # A buyer who may have a card for nothing will not pay for it.
        rivals = [other for other in chosen if other.terms.cards == haggle.terms.cards]
        if all(other.terms.gift == haggle.terms.gift for other in rivals):
            chosen.append(haggle)
    chosen = chosen[: judge.view.options.numbers.open_asks]
    if sum(haggle.chance * haggle.gain for haggle in chosen) < WAIT:
        return None
    return CallForOffers(market.id, tuple(haggle.terms for haggle in chosen))


def _haggles(judge: Forecast, market: Market, sale: selling.Sale) -> Iterator[Haggle]:
    """Each ask that would beat the best that is on the table, to whoever is likeliest to accept it."""
    view, unseen = judge.view, judge.view.unseen()
    total = unseen.total() or 1
    buyers = [farm for farm in view.farms if farm.seat != judge.seat]
    leaves = tuple(
        Clearance(index, contents)
        for index in sorted(
            range(len(judge.fields)),
            key=lambda i: -judge.worth_with(i, judge.fields[i].cleared()) - judge.fields[i].worth.coins,
        )[:1]
        if (contents := judge.fields[index].contents)
    )
    for crop in kinds(market.cards):
        keen = {farm.seat: keenness(farm, crop) for farm in buyers}
        takers = [farm for farm in buyers if keen[farm.seat] > 0.05]
        if not takers:
            continue
        rest = without(market.cards, (crop,))
        offers = tuple(offer for offer in market.offers if crop not in offer.cards or crop in rest)
        best = max(takers, key=lambda farm: keen[farm.seat])
        cost = sale.value + judge.rival_gain(best.seat, (crop,)) + judge.margin
        free = selling.best_from(judge, market.id, judge.fields, rest, offers).value - cost
        if free > 0 and not any(offer.gift and crop in offer.cards for offer in market.offers):
            yield Haggle(0.7, free, Terms((crop,)))
        if keen[best.seat] > judge.token + 0.05 and best.tokens and free + judge.token > 0:
            yield Haggle(0.7, free + judge.token, Terms((crop,), to=best.seat, tokens=best.tokens[:1]))
        payers = [farm for farm in takers if keen[farm.seat] > KEEN]
        for price in kinds((*(field.crop for field in judge.fields if field.crop), *rest, *judge.hand)):
            plan = first_fit(judge.fields, (price,), leaves)
            holders = [farm for farm in payers if all(field.crop != price for field in farm.fields)]
            if price == crop or plan is None or not holders:
                continue
            coins = sum(judge.fields[p.field].worth.coins for p in plan if p.harvest)
            gain = coins + selling.best_from(judge, market.id, after(judge.fields, plan), rest, offers).value - cost
            chance = 1 - prod((1 - unseen[price] / total) ** farm.hand_size for farm in holders)
            if gain > 0 and chance > 0:
                yield Haggle(chance, gain, Terms((crop,), (price,), may_harvest=leaves if plan[0].harvest else ()))


def orders(judge: Forecast) -> Orders:
    view, fields, now = judge.view, judge.fields, judge.now
    costs = {card: now - judge.worth(fields, without(judge.hand, (card,))) for card in kinds(judge.hand)}
    spare: Cards = in_order(card for card, cost in costs.items() if cost <= SPARE)
    price = max((costs[card] for card in spare), default=0.0) + WANT
    cheapest = max(range(len(fields)), key=lambda i: judge.worth_with(i, fields[i].cleared()) + fields[i].worth.coins)
    wants = []
    for crop in view.crops:
        ways = [
            way
            for way in sowings(fields, (crop,))
            if not way.harvests or (CLEAR and way.plan[0].field == cheapest and all(field.crop for field in fields))
        ]
        gain = max((way.coins + judge.worth(way.fields, judge.hand) for way in ways), default=now) - now
        if gain > WANT:
            wants.append(Want(crop, 2, min(PAYS, int(gain / (price + 0.05)))))
    orders = replace(OF_A_BOT, wants=tuple(wants), spare=spare)
    return orders.clearing(fields, cheapest, CLEAR)
