"""The buyer's side of the market: standing orders between turns, and the answer to a call."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace

from games.policies.jaliz.following import suiting
from games.policies.jaliz.judge import Judge
from games.policies.jaliz.orders import OF_A_BOT, Orders, Want
from games.policies.jaliz.sowing import sowings
from games.rules.contract import Action, Prompt
from games.rules.jaliz.actions import AcceptAsk, MakeOffer, Pass
from games.rules.jaliz.crops import Cards, holds, kinds, without
from games.rules.jaliz.table import Market

WANTED_AT_A_TIME: Final = 2


class Bargain(NamedTuple):
    gain: float
    action: AcceptAsk | MakeOffer


def answer(judge: Judge, market: Market, prompt: Prompt) -> Action:
    for bargains in (_asks(judge, market), _offers(judge, market)):
        best = max(bargains, key=lambda bargain: bargain.gain, default=None)
        if best and best.gain > judge.margin:
            return best.action
    return Pass(prompt.id)


def _asks(judge: Judge, market: Market) -> Iterator[Bargain]:
    for ask in market.asks:
        terms = ask.terms
        if ask.open_to(judge.view.me) and holds(judge.hand, terms.price):
            gain, sowing = judge.buying(terms.cards, terms.price)
            tokens = len(terms.seller_tokens) - len(terms.tokens)
            gain += tokens * judge.token - judge.rival_gain(market.seller, terms.price, (), -tokens)
            yield Bargain(gain, AcceptAsk(ask.id, sowing.plan))


def _offers(judge: Judge, market: Market) -> Iterator[Bargain]:
    """For each card not yet bid for: a spare card that suits the seller if the deal bears one, or else nothing."""
    mine = [offer for offer in market.offers if offer.buyer == judge.seat]
    if len(mine) >= judge.view.options.numbers.open_offers:
        return
    for crop in kinds(market.cards):
        if any(crop in offer.cards for offer in mine):
            continue
        spare = tuple(card for card in spare_cards(judge) if card != crop)
        for payment in dict.fromkeys((suiting(judge.view.farms[market.seller].fields, spare)[:1], ())):
            gain, sowing = judge.buying((crop,), payment)
            gain -= judge.rival_gain(market.seller, payment)
            if gain > judge.margin:
                yield Bargain(gain, MakeOffer(market.id, (crop,), sowing.plan, payment))
                break


def spare_cards(judge: Judge) -> Cards:
    """Single cards of crops that are not growing: a pair is the start of a field."""
    growing = [field.crop for field in judge.fields]
    return tuple(card for card in judge.hand if card not in growing and judge.hand.count(card) == 1)


def orders(judge: Judge) -> Orders:
    """Want each crop that is worth having and needs no harvest, and pay a spare card for it if it is worth one."""
    spare = spare_cards(judge)
    now = judge.now
    price = max((now - judge.worth(judge.fields, without(judge.hand, (card,))) for card in spare), default=0.0)
    wants = []
    for crop in judge.view.crops:
        if ways := [way for way in sowings(judge.fields, (crop,)) if not way.harvests]:
            gain = max(judge.worth(way.fields, judge.hand) for way in ways) - now
            if gain > judge.margin:
                wants.append(Want(crop, WANTED_AT_A_TIME, int(gain > price + judge.margin)))
    return replace(OF_A_BOT, wants=tuple(wants), spare=spare)
