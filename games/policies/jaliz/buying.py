"""The buyer's side of the market: standing orders between turns, offers, and answers to the seller's."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace

from games.policies.jaliz.bidding import suiting
from games.policies.jaliz.judge import Judge
from games.policies.jaliz.orders import OF_A_BOT, Orders, Want
from games.policies.jaliz.sowing import sowings
from games.rules.contract import Action, Prompt
from games.rules.jaliz.actions import AcceptAsk, MakeOffer, Pass
from games.rules.jaliz.crops import Cards, holds, in_order, kinds, without
from games.rules.jaliz.public import Market

WANTED_AT_A_TIME: Final = 2
MOST_OFFERS_A_TURN: Final = 6
"""After this many a bot only accepts or declines, so that haggling with it comes to an end."""


class Bargain(NamedTuple):
    gain: float
    action: AcceptAsk | MakeOffer


def answer(judge: Judge, market: Market, prompt: Prompt) -> Action:
    return bargain(judge, market) or Pass(prompt.id)


def bargain(judge: Judge, market: Market) -> AcceptAsk | MakeOffer | None:
    """Accept the seller's best offer, or else counter one, or else make an offer; None if nothing is worth it."""
    for bargains in (_asks(judge, market), _counters(judge, market), _offers(judge, market)):
        best = max(bargains, key=lambda bargain: bargain.gain, default=None)
        if best and best.gain > judge.margin:
            return best.action
    return None


def _asks(judge: Judge, market: Market) -> Iterator[Bargain]:
    for ask in market.asks:
        terms = ask.terms
        if ask.open_to(judge.view.me) and holds(judge.hand, terms.price):
            gain, sowing = judge.buying(terms.cards, terms.price)
            tokens = len(terms.seller_tokens) - len(terms.tokens)
            gain += tokens * judge.token - judge.rival_gain(market.seller, terms.price, (), -tokens)
            yield Bargain(gain, AcceptAsk(ask.id, sowing.plan))


def _counters(judge: Judge, market: Market) -> Iterator[Bargain]:
    """To each offer made to this seat by name: the price nearest to it that is worth paying."""
    if not judge.view.options.haggling or market.authors.count(judge.seat) >= _most_offers(judge):
        return
    for ask in market.asks:
        if ask.terms.to != judge.seat or not ask.open_to(judge.view.me):
            continue
        cards, price, first = ask.terms.cards, ask.terms.price, ask.countered.payment if ask.countered else ()
        spare = tuple(card for card in spare_cards(judge) if card not in cards)
        suited = suiting(judge.view.farms[market.seller].fields, spare)
        payments = [without(price, (card,)) for card in kinds(price) if len(price) > 1]
        payments += [in_order((*first, card)) for card in suited[:2]] + [first] * bool(ask.countered)
        payments += [spare[-1:]] * bool(spare and not ask.countered)
        for payment in dict.fromkeys(payments):
            if holds(judge.hand, payment) and _is_new(judge, market, cards, payment):
                gain, sowing = judge.buying(cards, payment)
                gain -= judge.rival_gain(market.seller, payment)
                if gain > judge.margin:
                    yield Bargain(gain, MakeOffer(market.id, cards, sowing.plan, payment, replaces=ask.id))
                    break


def _most_offers(judge: Judge) -> int:
    return min(MOST_OFFERS_A_TURN, judge.view.options.numbers.offers_a_turn)


def _is_new(judge: Judge, market: Market, cards: Cards, payment: Cards) -> bool:
    made = (offer for offer in (*market.offers, *market.declined) if offer.buyer == judge.seat)
    return all((offer.cards, offer.payment) != (cards, payment) for offer in made)


def _offers(judge: Judge, market: Market) -> Iterator[Bargain]:
    """For each card not yet bid for: a spare card that suits the seller if the deal bears one, or else nothing."""
    mine = [offer for offer in market.offers if offer.buyer == judge.seat]
    if len(mine) >= judge.view.options.numbers.open_offers:
        return
    if market.authors.count(judge.seat) >= _most_offers(judge):
        return
    for crop in kinds(market.cards):
        # A standing order's request for a gift is no reason not to offer a payment.
        if any(crop in offer.cards and not (offer.provisional and offer.gift) for offer in mine):
            continue
        spare = tuple(card for card in spare_cards(judge) if card != crop)
        for payment in dict.fromkeys((suiting(judge.view.farms[market.seller].fields, spare)[:1], ())):
            gain, sowing = judge.buying((crop,), payment)
            gain -= judge.rival_gain(market.seller, payment)
            if gain > judge.margin:
                if _is_new(judge, market, (crop,), payment):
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
