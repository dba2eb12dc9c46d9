"""The buyer's side of the market: standing orders between turns, offers, and answers to the seller's."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace

from games.bots.jaliz.bidding import suiting
from games.bots.jaliz.evaluator import Evaluator, card_in_hand, growth
from games.bots.jaliz.orders import OF_A_BOT, Orders, Want
from games.rules.contract import Action, Prompt
from games.rules.jaliz.actions import AcceptAsk, MakeOffer, Pass
from games.rules.jaliz.crops import Cards, holds, in_order, kinds, without
from games.rules.jaliz.public import Market

WANTED_AT_A_TIME: Final = 2
MOST_OFFERS_A_TURN: Final = 6
"""After this many a bot only accepts or declines, so that haggling with it comes to an end."""


class Bargain(NamedTuple):
    """An action of a buyer, and its gain in coins."""

    gain: float
    action: AcceptAsk | MakeOffer


def answer(evaluator: Evaluator, market: Market, prompt: Prompt) -> Action:
    return bargain(evaluator, market) or Pass(prompt.id)


def bargain(evaluator: Evaluator, market: Market) -> AcceptAsk | MakeOffer | None:
    """Accept the seller's best offer, or else counter one, or else make an offer; None if nothing is worth it."""
    for bargains in (_asks(evaluator, market), _counters(evaluator, market), _offers(evaluator, market)):
        best = max(bargains, key=lambda bargain: bargain.gain, default=None)
        if best and best.gain > evaluator.margin:
            return best.action
    return None


def _asks(evaluator: Evaluator, market: Market) -> Iterator[Bargain]:
    for ask in market.asks:
        terms = ask.terms
        if ask.open_to(evaluator.view.me) and holds(evaluator.hand, terms.price):
            bought = evaluator.buying(terms.cards, terms.price)
            gain, sowing = bought.value, bought.sowing
            tokens = len(terms.seller_tokens) - len(terms.tokens)
            gain += tokens * evaluator.token - evaluator.rival_gain(market.seller, terms.price, (), -tokens)
            yield Bargain(gain, AcceptAsk(ask.id, sowing.plan))


def _counters(evaluator: Evaluator, market: Market) -> Iterator[Bargain]:
    """To each offer made to this seat by name: the price nearest to it that is worth paying."""
    if not evaluator.view.options.haggling or market.authors.count(evaluator.seat) >= _most_offers(evaluator):
        return
    for ask in market.asks:
        if ask.terms.to != evaluator.seat or not ask.open_to(evaluator.view.me):
            continue
        cards, price, first = ask.terms.cards, ask.terms.price, ask.countered.payment if ask.countered else ()
        spare = tuple(card for card in spare_cards(evaluator) if card not in cards)
        suited = suiting(evaluator.view.farms[market.seller].fields, spare)
        payments = [without(price, (card,)) for card in kinds(price) if len(price) > 1]
        payments += [in_order((*first, card)) for card in suited[:2]] + [first] * bool(ask.countered)
        payments += [spare[-1:]] * bool(spare and not ask.countered)
        for payment in dict.fromkeys(payments):
            if holds(evaluator.hand, payment) and _is_new(evaluator, market, cards, payment):
                bought = evaluator.buying(cards, payment)
                gain, sowing = bought.value, bought.sowing
                gain -= evaluator.rival_gain(market.seller, payment)
                if gain > evaluator.margin:
                    yield Bargain(gain, MakeOffer(market.id, cards, sowing.plan, payment, replaces=ask.id))
                    break


def _most_offers(evaluator: Evaluator) -> int:
    return min(MOST_OFFERS_A_TURN, evaluator.view.options.numbers.offers_a_turn)


def _is_new(evaluator: Evaluator, market: Market, cards: Cards, payment: Cards) -> bool:
    made = (offer for offer in (*market.offers, *market.declined) if offer.buyer == evaluator.seat)
    return all((offer.cards, offer.payment) != (cards, payment) for offer in made)


def _offers(evaluator: Evaluator, market: Market) -> Iterator[Bargain]:
    """For each card not yet bid for: a spare card that suits the seller if the deal bears one, or else nothing."""
    mine = [offer for offer in market.offers if offer.buyer == evaluator.seat]
    if len(mine) >= evaluator.view.options.numbers.open_offers:
        return
    if market.authors.count(evaluator.seat) >= _most_offers(evaluator):
        return
    for crop in kinds(market.cards):
        # A standing order's request for a gift is no reason not to offer a payment.
        if any(crop in offer.cards and not (offer.provisional and offer.gift) for offer in mine):
            continue
        spare = tuple(card for card in spare_cards(evaluator) if card != crop)
        for payment in dict.fromkeys((suiting(evaluator.view.farms[market.seller].fields, spare)[:1], ())):
            bought = evaluator.buying((crop,), payment)
            gain, sowing = bought.value, bought.sowing
            gain -= evaluator.rival_gain(market.seller, payment)
            if gain > evaluator.margin:
                if _is_new(evaluator, market, (crop,), payment):
                    yield Bargain(gain, MakeOffer(market.id, (crop,), sowing.plan, payment))
                break


def spare_cards(evaluator: Evaluator) -> Cards:
    """The cards to pay with: single cards of crops that are not growing, since a pair can start a field."""
    growing = [field.crop for field in evaluator.fields]
    return tuple(card for card in evaluator.hand if card not in growing and evaluator.hand.count(card) == 1)


def orders(evaluator: Evaluator) -> Orders:
    """Want each crop that is worth having and needs no harvest, and pay a spare card for it if it is worth one."""
    spare, margin = spare_cards(evaluator), evaluator.margin
    price = max([card_in_hand((), card) for card in spare], default=0.0)
    gains = growth(evaluator.fields, evaluator.hand, evaluator.view.crops)
    wants = [
        Want(crop, WANTED_AT_A_TIME, int(gain > price + margin))
        for crop, gain in gains.items()
        if gain > evaluator.worth_wanting
    ]
    return replace(OF_A_BOT, wants=tuple(wants), spare=spare)
