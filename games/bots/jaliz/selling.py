"""Finds the best way for a selling bot to keep or sell the turned-up cards, given the open offers."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Final

from games.bots.jaliz.evaluator import Evaluator
from games.bots.jaliz.sowing import Sowing
from games.rules.contract import Record
from games.rules.jaliz.actions import AcceptOffer, Keep
from games.rules.jaliz.crops import Cards, holds, kinds, without
from games.rules.jaliz.fields import Fields
from games.rules.jaliz.public import Farm, Market, Offer

WORTH_A_WAIT: Final = 0.3
"""The least gain, in coins, for which to wait for everybody."""
PRICES_A_CARD: Final = 2
MOST_OFFERS: Final = 6
MOST_SOWINGS: Final = 6
"""Of more offers, or more ways to plant a payment, only these few that look best alone are followed further."""


class Sale(Record, frozen=True):
    """The first action of a plan for selling or keeping the market's cards, and the whole plan's value."""

    value: float
    action: Keep | AcceptOffer


def best_sale(evaluator: Evaluator, market: Market) -> Sale:
    return best_from(evaluator, market.id, evaluator.fields, market.cards, shortlist(evaluator, market))


def shortlist(evaluator: Evaluator, market: Market) -> tuple[Offer, ...]:
    """The offers that are worth weighing."""

    def alone(offer: Offer) -> float:
        sowing = evaluator.planting(offer.payment).sowing
        rest = evaluator.planting(without(market.cards, offer.cards), sowing.fields).value
        return sowing.coins + rest + (len(offer.tokens) - len(offer.seller_tokens)) * evaluator.token

    offers = market.offers
    return offers if len(offers) <= MOST_OFFERS else tuple(nlargest(MOST_OFFERS, offers, key=alone))


def _ways(evaluator: Evaluator, fields: Fields, payment: Cards) -> Sequence[Sowing]:
    ways = evaluator.ways(fields, payment, evaluator.hand)
    if len(ways) <= MOST_SOWINGS:
        return ways
    return nlargest(MOST_SOWINGS, ways, key=lambda way: way.coins + evaluator.worth(way.fields, evaluator.hand))


def best_from(evaluator: Evaluator, market: int, fields: Fields, cards: Cards, offers: tuple[Offer, ...]) -> Sale:
    kept = evaluator.planting(cards, fields)
    best = Sale(kept.value, Keep(market, kept.sowing.plan))
    if cards and (offers := tuple([offer for offer in offers if holds(cards, offer.cards)])):
        for sale in _deals(evaluator, market, fields, cards, offers):
            if sale.value > best.value + 1e-9:
                best = sale
    return best


def _deals(
    evaluator: Evaluator, market: int, fields: Fields, cards: Cards, offers: tuple[Offer, ...]
) -> Iterator[Sale]:
    for offer in offers:
        tokens = len(offer.tokens) - len(offer.seller_tokens)
        terms = (
            tokens * evaluator.token
            - evaluator.rival_gain(offer.buyer, offer.cards, offer.payment, -tokens)
            - evaluator.margin
        )
        left = without(cards, offer.cards)
        others = tuple([other for other in offers if holds(left, other.cards) and _stands_after(other, offer)])
        for sowing in _ways(evaluator, fields, offer.payment):
            rest = best_from(evaluator, market, sowing.fields, left, others)
            yield Sale(terms + sowing.coins + rest.value, AcceptOffer(offer.id, sowing.plan))
    # A card that is kept may have to go into its field before a payment has that field harvested.
    if len(cards) > 1 and _may_need_harvest(fields, offers):
        for crop in kinds(cards):
            for sowing in (way for way in evaluator.ways(fields, (crop,), evaluator.hand) if not way.harvests):
                for rest in _deals_for(evaluator, market, sowing.fields, without(cards, (crop,)), offers):
                    yield Sale(rest.value, Keep(market, sowing.plan))


def _may_need_harvest(fields: Fields, offers: tuple[Offer, ...]) -> bool:
    growing = [field.crop for field in fields if not field.frozen]
    return any(card not in growing for offer in offers for card in offer.payment)


def _deals_for(
    evaluator: Evaluator, market: int, fields: Fields, cards: Cards, offers: tuple[Offer, ...]
) -> Iterator[Sale]:
    return _deals(evaluator, market, fields, cards, tuple(o for o in offers if o.payment and holds(cards, o.cards)))


def _stands_after(offer: Offer, accepted: Offer) -> bool:
    """Whether the buyer can certainly still honour `offer` after `accepted` is accepted."""
    if offer.buyer != accepted.buyer:
        return True
    fields = {placement.field for placement in accepted.plan}
    return not (
        {*offer.payment, *offer.tokens} & {*accepted.payment, *accepted.tokens}
        or offer.seller_tokens
        or any(placement.field in fields for placement in offer.plan)
    )


def earns_by(farm: Farm, crop: str) -> bool:
    """Whether one more card of the crop would earn the farm a coin."""
    return any(field.crop == crop and field.worth.to_next == 1 and not field.frozen for field in farm.fields)
