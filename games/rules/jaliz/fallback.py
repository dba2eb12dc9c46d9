"""The fallback, which players read as "If nothing better comes": how a waiting seller's turn ends without them.

Replays depend on where it plants, so this is a fixed rule and does not use the planner.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple

from games.rules.jaliz.actions import AcceptOffer, CallForOffers, Keep, Sell
from games.rules.jaliz.asks import lapse_asks
from games.rules.jaliz.crops import Cards, holds, kinds, without
from games.rules.jaliz.fields import Fields, Placement, Plan, after, cards_burnt, cards_of, check_plan, plan_holds
from games.rules.jaliz.happenings import FallbackDropped, Setback, Source
from games.rules.jaliz.market import accept_offer, find_offer, keep, lapse_offers, open_market
from games.rules.jaliz.public import FallbackLimits, Market, Offer, Sale
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.sale import cards_to_plant, checked_offers, kept_cards, sell
from games.rules.jaliz.state import State

MOST_CROPS_REPLANNED: Final = 3
"""Every order of planting is tried, so a payment of more crops than this is planted as previewed or not at all."""


class Planned(NamedTuple):
    """The offer that a fallback accepts, if any, and where it plants."""

    take: Offer | None
    payment_plan: Plan
    keep_plan: Plan

    def as_sale(self) -> Sale:
        return Sale((self.take.id,) if self.take else (), self.payment_plan + self.keep_plan)


def set_fallback(state: State, action: CallForOffers) -> None:
    """Check the seller's choice, and note what its preview cost."""
    state.fallback = state.fallback_limits = None
    if action.sale:
        require(action.fallback is None and action.take is None and not action.take_plan, Code.PLAN_MISMATCH)
        _set_sale(state, action, action.sale)
        return
    require(action.take is not None or not action.take_plan, Code.PLAN_MISMATCH)
    if action.fallback is None:
        require(action.take is None, Code.FALLBACK_INCOMPLETE)
        return
    market, fields = open_market(state), state.farms[state.active].fields
    left = market.cards
    if action.take is not None:
        offer = find_offer(state, action.take)
        check_plan(fields, action.take_plan, offer.payment)
        left = without(left, offer.cards)
    require(sorted(cards_of(action.fallback)) == sorted(left), Code.FALLBACK_INCOMPLETE)
    whole = action.take_plan + action.fallback
    most_burnt = cards_burnt(fields, whole)
    state.fallback = action.fallback
    if state.options.haggling:
        state.fallback_limits = FallbackLimits(
            seen=tuple(offer.id for offer in market.offers if offer.id <= action.seen or offer.id == action.take),
            may_harvest=tuple(sorted({placement.field for placement in whole if placement.harvest})),
            most_burnt=most_burnt,
            take=action.take,
            take_plan=action.take_plan,
        )


def _set_sale(state: State, action: CallForOffers, sale: Sale) -> None:
    """An offer that is being countered, and is not in the sale, counts as unseen: a "no" brings the turn back."""
    market = open_market(state)
    offers = checked_offers(state, market, sale)
    seen = (offer.id for offer in market.offers if offer.id <= action.seen and offer.id != action.replaces)
    state.fallback = sale.plan
    state.fallback_limits = FallbackLimits(
        seen=tuple(sorted({*seen, *sale.offers})),
        may_harvest=tuple(sorted({placement.field for placement in sale.plan if placement.harvest})),
        most_burnt=cards_burnt(state.farms[market.seller].fields, sale.plan),
        sale=sale,
        kept=kept_cards(offers, market),
    )


def carry_out(state: State, found: Planned | Sale | Setback) -> None:
    """Apply the result of `foresee`: run the fallback and end the turn, or tell the seller why it was dropped."""
    market = open_market(state)
    if isinstance(found, Setback):
        state.tell(FallbackDropped(market.seller, found))
        return
    if isinstance(found, Sale):
        sell(state, market.seller, Sell(market.id, found), Source.FALLBACK)
    else:
        if found.take:
            accept_offer(state, market.seller, AcceptOffer(found.take.id, found.payment_plan))
        if found.keep_plan:
            keep(state, market.seller, Keep(market.id, found.keep_plan), Source.FALLBACK)
    lapse_offers(state)
    lapse_asks(state)


def foresee(market: Market, fields: Fields, plan: Plan, limits: FallbackLimits) -> Planned | Sale | Setback:
    """A dry run of the fallback: what it would do with the remaining cards if the wait ended now, or why not."""
    take = next((offer for offer in market.offers if offer.id == limits.take), None)
    left, payment = (without(market.cards, take.cards), take.payment) if take else (market.cards, ())
    if any(offer.id not in limits.seen for offer in market.offers):
        return Setback.OFFER_CAME
    if any(ask.id > market.waited_since for ask in market.asks):
        return Setback.OFFER_OPEN
    if limits.sale:
        return _rest_of_sale(market, fields, limits.sale, limits)
    if not holds(cards_of(plan), left):
        return Setback.OFFER_GONE
    found = _plans(fields, payment, left, plan, limits)
    return Planned(take, *found) if found else Setback.COSTS_MORE


def _rest_of_sale(market: Market, fields: Fields, sale: Sale, limits: FallbackLimits) -> Sale | Setback:
    """The sale without the cards that an ask has sold meanwhile. It harvests only crops that its preview did."""
    offers = [offer for id in sale.offers for offer in market.offers if offer.id == id]
    if not holds(market.cards, [card for offer in offers for card in offer.cards]):
        return Setback.OFFER_GONE
    if not holds(limits.kept, kept_cards(offers, market)):
        return Setback.OFFER_GONE
    cards, previewed = cards_to_plant(offers, market), _harvested_crops(sale.plan)
    unchanged = sorted(cards) == sorted(cards_of(sale.plan)) and plan_holds(fields, sale.plan)
    ways = [sale.plan] if unchanged else _ways(fields, cards, limits.may_harvest)
    allowed = (way for way in ways if _harvested_crops(way) <= previewed)
    best = min(allowed, key=lambda way: _cost(fields, way, sale.plan), default=None)
    if best is None or cards_burnt(fields, best) > limits.most_burnt:
        return Setback.COSTS_MORE
    return Sale(tuple(offer.id for offer in offers), best)


def _harvested_crops(plan: Plan) -> set[tuple[int, str]]:
    return {(placement.field, placement.harvest.crop) for placement in plan if placement.harvest}


def _cost(fields: Fields, plan: Plan, previewed: Plan) -> tuple[int, int, int, int]:
    """To sort plans by: cards burnt, harvests, fields in use, and cards that go elsewhere than previewed."""
    harvests = sum(placement.harvest is not None for placement in plan)
    in_use = sum(field.crop is not None for field in after(fields, plan))
    moved = sum(all((each.crop, each.field) != (old.crop, old.field) for old in previewed) for each in plan)
    return cards_burnt(fields, plan), harvests, in_use, moved


def _plans(fields: Fields, payment: Cards, left: Cards, plan: Plan, limits: FallbackLimits) -> tuple[Plan, Plan] | None:
    """Where to plant a payment and then the kept cards: as previewed if nothing changed, else at the least cost."""
    previewed = limits.take_plan + plan
    if (
        (len(payment), len(left)) == (len(limits.take_plan), len(plan))
        and plan_holds(fields, previewed)
        and cards_burnt(fields, previewed) <= limits.most_burnt
    ):
        return limits.take_plan, plan

    ways = (
        (first, second)
        for first in _ways(fields, payment, limits.may_harvest)
        for second in _ways(after(fields, first), left, limits.may_harvest)
    )
    best = min(ways, key=lambda way: _cost(fields, way[0] + way[1], previewed), default=None)
    return best if best and cards_burnt(fields, best[0] + best[1]) <= limits.most_burnt else None


def _ways(fields: Fields, cards: Cards, may_harvest: tuple[int, ...]) -> Iterator[Plan]:
    """Every way to plant the cards, each crop's together, that harvests only the fields allowed."""
    if not cards:
        yield ()
    if len(kinds(cards)) > MOST_CROPS_REPLANNED:
        return
    for crop in kinds(cards):
        rest = tuple(card for card in cards if card != crop)
        for index, field in enumerate(fields):
            if field.takes(crop) or (index in may_harvest and not field.frozen):
                first = Placement(crop, index, None if field.takes(crop) else field.contents)
                plan = (first, *(Placement(crop, index),) * (cards.count(crop) - 1))
                yield from (plan + then for then in _ways(after(fields, plan), rest, may_harvest))
