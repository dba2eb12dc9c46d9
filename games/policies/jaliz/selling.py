"""The seller's side of the market: keep, accept, or call for offers."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Final, NamedTuple

from games.policies.jaliz.judge import Judge, keenness
from games.policies.jaliz.sowing import Sowing, sowings
from games.rules.contract import Action
from games.rules.jaliz.actions import AcceptOffer, CallForOffers, Keep
from games.rules.jaliz.crops import Cards, holds, kinds, without
from games.rules.jaliz.fields import Fields
from games.rules.jaliz.public import Farm, Market, Offer, Terms

WORTH_A_WAIT: Final = 0.3
"""The least gain, in coins, for which to keep everybody waiting on a call for offers."""
PRICES_A_CARD: Final = 2
MOST_OFFERS: Final = 6
MOST_SOWINGS: Final = 6
"""Of more offers, or more ways to plant a payment, only these few that look best alone are followed further."""


class Sale(NamedTuple):
    """The first step of a way to be rid of the turned-up cards, and the value of the whole way."""

    value: float
    action: Keep | AcceptOffer


def sell(judge: Judge, market: Market) -> Action:
    sale = best_sale(judge, market)
    if isinstance(sale.action, Keep) and len(sale.action.plan) == len(market.cards) and not market.called:
        return _call(judge, market, sale) or sale.action
    return sale.action


def best_sale(judge: Judge, market: Market) -> Sale:
    return best_from(judge, market.id, judge.fields, market.cards, shortlist(judge, market))


def shortlist(judge: Judge, market: Market) -> tuple[Offer, ...]:
    def alone(offer: Offer) -> float:
        sowing = judge.planting(offer.payment).sowing
        rest = judge.planting(without(market.cards, offer.cards), sowing.fields).value
        return sowing.coins + rest + (len(offer.tokens) - len(offer.seller_tokens)) * judge.token

    offers = market.offers
    return offers if len(offers) <= MOST_OFFERS else tuple(nlargest(MOST_OFFERS, offers, key=alone))


def _ways(judge: Judge, fields: Fields, payment: Cards) -> Sequence[Sowing]:
    ways = sowings(fields, payment)
    if len(ways) <= MOST_SOWINGS:
        return ways
    return nlargest(MOST_SOWINGS, ways, key=lambda way: way.coins + judge.worth(way.fields, judge.hand))


def best_from(judge: Judge, market: int, fields: Fields, cards: Cards, offers: tuple[Offer, ...]) -> Sale:
    value, sowing = judge.planting(cards, fields)
    best = Sale(value, Keep(market, sowing.plan))
    for sale in _deals(judge, market, fields, cards, tuple(offer for offer in offers if holds(cards, offer.cards))):
        if sale.value > best.value + 1e-9:
            best = sale
    return best


def _deals(judge: Judge, market: int, fields: Fields, cards: Cards, offers: tuple[Offer, ...]) -> Iterator[Sale]:
    for offer in offers:
        tokens = len(offer.tokens) - len(offer.seller_tokens)
        terms = tokens * judge.token - judge.rival_gain(offer.buyer, offer.cards, offer.payment, -tokens) - judge.margin
        others = tuple(other for other in offers if other.buyer != offer.buyer or _stands_after(other, offer))
        for sowing in _ways(judge, fields, offer.payment):
            rest = best_from(judge, market, sowing.fields, without(cards, offer.cards), others)
            yield Sale(terms + sowing.coins + rest.value, AcceptOffer(offer.id, sowing.plan))
    # A card that is kept may have to go into its field before a payment has that field harvested.
    if len(cards) > 1 and any(offer.payment for offer in offers):
        for crop in kinds(cards):
            for sowing in (way for way in sowings(fields, (crop,)) if not way.harvests):
                for rest in _deals_for(judge, market, sowing.fields, without(cards, (crop,)), offers):
                    yield Sale(rest.value, Keep(market, sowing.plan))


def _deals_for(judge: Judge, market: int, fields: Fields, cards: Cards, offers: tuple[Offer, ...]) -> Iterator[Sale]:
    return _deals(judge, market, fields, cards, tuple(o for o in offers if o.payment and holds(cards, o.cards)))


def _stands_after(offer: Offer, accepted: Offer) -> bool:
    """Whether one buyer's offer surely outlives the acceptance of another of theirs."""
    fields = {placement.field for placement in accepted.plan}
    return not (
        {*offer.payment, *offer.tokens} & {*accepted.payment, *accepted.tokens}
        or offer.seller_tokens
        or any(placement.field in fields for placement in offer.plan)
    )


def _call(judge: Judge, market: Market, keeping: Sale) -> CallForOffers | None:
    """Ask a price of somebody whom a card brings a coin; or give away one that would cost a harvest."""
    assert isinstance(keeping.action, Keep)
    growing = kinds(field.crop for field in judge.fields if field.crop and not field.frozen)
    asks = []
    for crop in kinds(market.cards):
        rest = without(market.cards, (crop,))
        prices = [price for price in growing if judge.planting((*rest, price)).value - keeping.value >= WORTH_A_WAIT]
        buyers = [farm for farm in judge.view.farms if farm.seat != judge.seat]
        if prices and crop not in growing and any(earns_by(farm, crop) for farm in buyers):
            asks += [Terms((crop,), (price,)) for price in prices[:PRICES_A_CARD]]
        elif judge.planting(rest).value - keeping.value >= WORTH_A_WAIT and any(keenness(f, crop) > 0 for f in buyers):
            asks.append(Terms((crop,)))
    return CallForOffers(market.id, tuple(asks), keeping.action.plan) if asks else None


def earns_by(farm: Farm, crop: str) -> bool:
    return any(field.crop == crop and field.worth.to_next == 1 and not field.frozen for field in farm.fields)
