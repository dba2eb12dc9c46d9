"""A selling bot's waits, counter-offers and refusals in a market with `Options.haggling`."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from msgspec.structs import replace

from games.bots.jaliz import selling
from games.bots.jaliz.evaluator import Evaluator, keenness
from games.bots.jaliz.selling import WORTH_A_WAIT, Sale
from games.rules.contract import Action, Prompt
from games.rules.jaliz import View
from games.rules.jaliz.actions import AcceptOffer, CallForOffers, DeclineOffer, Keep, Pass
from games.rules.jaliz.crops import Cards, in_order, kinds, without
from games.rules.jaliz.fields import Fields, after, first_fit
from games.rules.jaliz.options import MOST_WAITS
from games.rules.jaliz.public import Farm, Market, Offer, Terms

WORTH_A_COUNTER: Final = (0.15, 0.5, 1.5)
"""The least gain, in coins, for which to counter an offer, by how many people's visits the table would wait for."""
FULL_HAND: Final = 4
"""A hand of this many cards may well hold a price that is asked of it."""


class Price(NamedTuple):
    """A seller's terms, and their gain in coins."""

    gain: float
    terms: Terms


def may_call(market: Market) -> bool:
    """Whether the seller has neither waited for offers nor made one in this market."""
    return not (market.called or market.waits or market.seller in market.authors)


def must_wait_for_people(view: View, market: Market, people: Collection[int]) -> bool:
    """Whether a selling bot should wait for the table's only human, who could use a card and has not yet bid."""
    if len(people) != 1 or market.seller in people or not may_call(market):
        return False
    (seat,) = people
    if any(offer.buyer == seat and not offer.provisional for offer in market.offers):
        return False
    return any(field.takes(crop) for field in view.farms[seat].fields for crop in market.cards)


def sell(evaluator: Evaluator, market: Market, people: Collection[int] = ()) -> Action:
    """Take what pays, wait if others may pay for the rest, counter what falls short, and keep what is left."""
    sale = selling.best_sale(evaluator, market)
    must_wait = must_wait_for_people(evaluator.view, market, people)
    taken = _taken(market, sale)
    if not must_wait and taken and not taken.gift:
        return sale.action
    whole = taken or (isinstance(sale.action, Keep) and len(sale.action.plan) == len(market.cards))
    if (must_wait or whole) and may_call(market) and (wait := _first_wait(evaluator, market, sale, must_wait)):
        return wait
    return answer_offers(evaluator, market, sale, people)


def answer_offers(evaluator: Evaluator, market: Market, sale: Sale, people: Collection[int]) -> Action:
    """Before keeping the cards, counter the most promising offer, and tell each person no."""
    taken = _taken(market, sale)
    if taken and not taken.gift:
        return sale.action
    offers = tuple([offer for offer in market.offers if offer.buyer in people or _may_pay_more(evaluator, offer)])
    if offers and (counter := _counter(evaluator, market, sale, offers, people)):
        return counter
    if isinstance(sale.action, Keep) and len(sale.action.plan) == len(market.cards):
        for offer in market.offers:
            if offer.buyer in people and not offer.provisional:
                return DeclineOffer(offer.id)
    return sale.action


def _may_pay_more(evaluator: Evaluator, offer: Offer) -> bool:
    """Whether to counter a bot. One whose orders have named a price stands by it more than nine times in ten."""
    return evaluator.haggles_with_bots or (offer.gift and evaluator.view.farms[offer.buyer].hand_size >= FULL_HAND)


def while_waiting(evaluator: Evaluator, market: Market, prompt: Prompt, people: Collection[int]) -> Action:
    """Answer a person's offer at once if it pays, or can be made to. All else keeps until the wait is over."""
    sale = selling.best_sale(evaluator, market)
    theirs = tuple(offer for offer in market.offers if offer.buyer in people and not offer.provisional)
    taken = _taken(market, sale)
    if taken and taken in theirs and not taken.gift:
        return sale.action
    return _counter(evaluator, market, sale, theirs, people) or Pass(prompt.id)


def _taken(market: Market, sale: Sale) -> Offer | None:
    accepted = sale.action.offer if isinstance(sale.action, AcceptOffer) else None
    return next((offer for offer in market.offers if offer.id == accepted), None)


def _first_wait(evaluator: Evaluator, market: Market, sale: Sale, must_wait: bool) -> CallForOffers | None:
    """The seller's first call for offers: name prices to likely buyers, or give a card away to avoid a harvest."""
    view = evaluator.view
    buyers = [farm for farm in view.farms if farm.seat != evaluator.seat and not _has_spoken(market, farm)]
    asks: list[Terms] = []
    growing = _growing(evaluator)
    for crop in kinds(market.cards):
        prices = []
        if crop not in growing and any(farm.hand_size and selling.earns_by(farm, crop) for farm in buyers):
            prices = [_price(evaluator, market, sale, Terms((crop,), (card,))) for card in growing]
            prices = sorted((price for price in prices if price.gain >= WORTH_A_WAIT), key=lambda price: -price.gain)
        if prices:
            asks += [price.terms for price in prices[: selling.PRICES_A_CARD]]
        elif not must_wait and _price(evaluator, market, sale, Terms((crop,))).gain >= WORTH_A_WAIT:
            asks += [Terms((crop,))] * any(keenness(farm, crop) > 0 for farm in buyers)
    if not (asks or must_wait):
        return None
    return _with_fallback(
        evaluator, market, sale, CallForOffers(market.id, tuple(asks[: view.options.numbers.open_asks]))
    )


def _has_spoken(market: Market, farm: Farm) -> bool:
    return any(offer.buyer == farm.seat and (offer.payment or not offer.provisional) for offer in market.offers)


def _growing(evaluator: Evaluator) -> Cards:
    return kinds(field.crop for field in evaluator.fields if field.crop and not field.frozen)


def _counter(
    evaluator: Evaluator, market: Market, sale: Sale, offers: tuple[Offer, ...], people: Collection[int]
) -> CallForOffers | None:
    """The counter-offer that asks least of its buyer and still beats the best sale, with a wait for its answer."""
    if (
        market.waits >= MOST_WAITS
        or market.authors.count(evaluator.seat) >= evaluator.view.options.numbers.offers_a_turn
    ):
        return None
    offers = tuple(offer for offer in offers if not offer.provisional and offer.id not in market.countered)
    offers = offers[: selling.MOST_OFFERS]
    named = {(ask.terms.cards, ask.terms.price) for ask in market.asks}
    found = []
    for offer in offers:
        # A table's only person holds nobody up.
        least = WORTH_A_COUNTER[(offer.buyer in people) + (evaluator.seat in people) if len(people) > 1 else 0]
        for payment in _payments(evaluator, offer):
            price = _price(evaluator, market, sale, Terms(offer.cards, payment, offer.buyer))
            unshown = sum(max(0, payment.count(card) - offer.payment.count(card)) for card in kinds(payment))
            if price.gain >= least and (offer.cards, payment) not in named:
                found.append(((unshown, len(payment), -price.gain), offer, price.terms))
    if not found:
        return None
    _rank, offer, terms = min(found, key=lambda each: each[0])
    rest = replace(market, offers=tuple(other for other in market.offers if other is not offer))
    wait = CallForOffers(market.id, (terms,), asked_only=True, replaces=offer.id)
    return (
        _with_fallback(evaluator, rest, selling.best_sale(evaluator, rest), wait)
        if _taken(market, sale) != offer
        else None
    )


def _payments(evaluator: Evaluator, offer: Offer) -> Iterator[Cards]:
    """Prices one step from an offer's: without what does not fit, with one card more, or with another card."""
    growing = [crop for crop in _growing(evaluator) if crop not in offer.cards]
    fitting = tuple(card for card in offer.payment if card in growing)
    payments = [fitting, *(in_order((*fitting, crop)) for crop in growing)]
    most = min(evaluator.view.farms[offer.buyer].hand_size, evaluator.view.options.numbers.cards_asked)
    return (payment for payment in dict.fromkeys(payments) if payment != offer.payment and len(payment) <= most)


def _price(evaluator: Evaluator, market: Market, sale: Sale, terms: Terms) -> Price:
    """The gain from these terms over the best sale without them. Their price must be in crops that are growing."""
    fields = _with_price(evaluator.fields, terms.price)
    others = tuple(offer for offer in selling.shortlist(evaluator, market) if offer.buyer != terms.to)
    rest = selling.best_from(evaluator, market.id, fields, without(market.cards, terms.cards), others)
    rival = 0.0 if terms.to is None else evaluator.rival_gain(terms.to, terms.cards, terms.price)
    return Price(rest.value - rival - sale.value, terms)


@lru_cache(maxsize=64)
def _with_price(fields: Fields, price: Cards) -> Fields:
    return after(fields, first_fit(fields, price, ()) or ())


def _with_fallback(evaluator: Evaluator, market: Market, sale: Sale, wait: CallForOffers) -> CallForOffers:
    """Add the best current sale to the wait as its fallback, if that sale accepts at most one offer."""
    wait = replace(wait, seen=evaluator.view.last_id)
    if isinstance(sale.action, Keep):
        return replace(wait, fallback=sale.action.plan) if len(sale.action.plan) == len(market.cards) else wait
    taken = _taken(market, sale)
    assert taken is not None
    left = without(market.cards, taken.cards)
    if any(offer is not taken and set(offer.cards) <= set(left) for offer in market.offers):
        return wait
    rest = evaluator.planting(left, after(evaluator.fields, sale.action.plan)).sowing.plan
    return replace(wait, fallback=rest, take=taken.id, take_plan=sale.action.plan)
