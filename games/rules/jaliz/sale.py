"""Selling in one step: accepting up to two offers and keeping the rest, which ends the turn."""

from collections.abc import Sequence
from itertools import combinations, groupby

from games.rules.jaliz.actions import Sell
from games.rules.jaliz.crops import Cards, holds, without
from games.rules.jaliz.fields import check_plan, plan_holds
from games.rules.jaliz.happenings import Source
from games.rules.jaliz.market import change_market, find_offer, own_market, remove_offer, settle_offer
from games.rules.jaliz.options import MARKET_CARDS
from games.rules.jaliz.public import Farm, Market, Offer, Sale
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State


def go_together(offers: Sequence[Offer], market: Market, farms: Sequence[Farm]) -> bool:
    """Whether all these offers can be accepted. Only public facts decide it, so trying tells nothing of a hand."""
    if not holds(market.cards, [card for offer in offers for card in offer.cards]):
        return False
    for one, other in combinations(offers, 2):
        if set(one.seller_tokens) & set(other.seller_tokens):
            return False
        if one.buyer == other.buyer and (
            one.id == other.id
            or {*one.payment, *one.tokens} & {*other.payment, *other.tokens}
            or not plan_holds(farms[one.buyer].fields, one.plan + other.plan)
        ):
            return False
    return True


def kept_cards(offers: Sequence[Offer], market: Market) -> Cards:
    return without(market.cards, (card for offer in offers for card in offer.cards))


def cards_to_plant(offers: Sequence[Offer], market: Market) -> Cards:
    """The seller's cards after accepting these offers: the payments, and what nobody takes."""
    return (*(card for offer in offers for card in offer.payment), *kept_cards(offers, market))


def checked_offers(state: State, market: Market, sale: Sale) -> list[Offer]:
    """The offers that a sale accepts. Raises `Refusal` unless the whole sale can be made now."""
    require(len(sale.offers) <= MARKET_CARDS, Code.OFFERS_CLASH)
    offers = [find_offer(state, id) for id in sale.offers]
    require(go_together(offers, market, state.farms), Code.OFFERS_CLASH)
    check_plan(state.farms[market.seller].fields, sale.plan, cards_to_plant(offers, market))
    return offers


def sell(state: State, seat: int, action: Sell, kept_as: Source = Source.MARKET) -> None:
    market = own_market(state, seat, action.market)
    offers = checked_offers(state, market, action.sale)
    for offer in offers:
        settle_offer(state, remove_offer(state, offer.id), ())
    change_market(state, cards=())
    paid = [card for offer in offers for card in offer.payment]
    sourced = []
    for placement in action.sale.plan:
        sourced.append((Source.TRADE if placement.crop in paid else kept_as, placement))
        if placement.crop in paid:
            paid.remove(placement.crop)
    for source, run in groupby(sourced, lambda each: each[0]):
        state.plant(seat, tuple(placement for _source, placement in run), source)
