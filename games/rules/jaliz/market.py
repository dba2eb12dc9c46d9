"""The turned-up cards: keeping them, and binding offers for them."""

from typing import Any

from msgspec.structs import replace

from games.rules.contract import Refusal
from games.rules.jaliz.actions import AcceptOffer, DeclineOffer, Keep, MakeOffer, WithdrawOffer
from games.rules.jaliz.crops import Cards, holds, in_order, without
from games.rules.jaliz.fields import Plan, cards_of, check_plan, plan_holds
from games.rules.jaliz.happenings import Lapse, OfferDeclined, OfferLapsed, OfferMade, OfferWithdrawn, Source, Traded
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State
from games.rules.jaliz.table import Market, Offer


def open_market(state: State, market_id: int | None = None) -> Market:
    if state.market is None or market_id not in (None, state.market.id):
        raise Refusal(Code.MARKET_CLOSED)
    return state.market


def own_market(state: State, seat: int, market_id: int | None = None) -> Market:
    market = open_market(state, market_id)
    require(seat == market.seller, Code.NOT_YOUR_MARKET)
    return market


def change_market(state: State, **changes: Any) -> None:
    state.market = replace(open_market(state), **changes)


def check_on_market(market: Market, cards: Cards) -> None:
    require(cards, Code.NO_CARDS_NAMED)
    require(holds(market.cards, cards), Code.NOT_ON_MARKET)


def has_answered(state: State, seat: int) -> None:
    """Stop waiting for this seat to answer the call, if there is one."""
    if window := open_market(state).window:
        change_market(state, window=replace(window, waiting=tuple(s for s in window.waiting if s != seat)))


def keep(state: State, seat: int, action: Keep, source: Source = Source.MARKET) -> None:
    market = own_market(state, seat, action.market)
    cards = cards_of(action.plan)
    check_on_market(market, cards)
    change_market(state, cards=without(market.cards, cards))
    state.plant(seat, action.plan, source)


def make_offer(state: State, seat: int, action: MakeOffer) -> None:
    market = open_market(state, action.market)
    require(seat != market.seller, Code.OWN_MARKET)
    if action.replaces is not None:
        require(_take_offer(state, action.replaces).buyer == seat, Code.NOT_YOUR_OFFER)
    offers = open_market(state).offers
    mine = [offer for offer in offers if offer.buyer == seat]
    most = state.options.numbers.open_offers
    require(len(mine) < most, Code.TOO_MANY_OFFERS, most=most)
    check_on_market(market, action.cards)
    require(holds(state.hands[seat], action.payment), Code.NOT_IN_HAND)
    require(holds(state.farms[seat].tokens, action.tokens), Code.TOKEN_NOT_HELD)
    require(holds(state.farms[market.seller].tokens, action.seller_tokens), Code.TOKEN_NOT_THEIRS)
    check_plan(state.farms[seat].fields, action.plan, action.cards)
    offer = Offer(
        state.new_id(),
        seat,
        in_order(action.cards),
        in_order(action.payment),
        tuple(sorted(action.tokens)),
        tuple(sorted(action.seller_tokens)),
        action.plan,
    )
    require(all(replace(other, id=offer.id, plan=offer.plan) != offer for other in mine), Code.SAME_OFFER)
    change_market(state, offers=(*offers, offer))
    state.tell(OfferMade(market.seller, offer, action.replaces))
    has_answered(state, seat)


def withdraw_offer(state: State, seat: int, action: WithdrawOffer) -> None:
    offer = _take_offer(state, action.offer)
    require(offer.buyer == seat, Code.NOT_YOUR_OFFER)
    state.tell(OfferWithdrawn(state.active, offer))


def decline_offer(state: State, seat: int, action: DeclineOffer) -> None:
    offer = _take_offer(state, action.offer)
    own_market(state, seat)
    state.tell(OfferDeclined(seat, offer))


def accept_offer(state: State, seat: int, action: AcceptOffer) -> None:
    offer = _take_offer(state, action.offer)
    own_market(state, seat)
    check_plan(state.farms[seat].fields, action.plan, offer.payment)
    deal = Traded(seat, offer.buyer, offer.cards, offer.payment, offer.tokens, offer.seller_tokens, offer=offer.id)
    settle(state, deal, buyer_plan=offer.plan, seller_plan=action.plan)


def settle(state: State, deal: Traded, *, buyer_plan: Plan, seller_plan: Plan) -> None:
    """Both sides plant what they receive, at once."""
    state.tell(deal)
    change_market(state, cards=without(open_market(state).cards, deal.cards))
    state.change_hand(deal.buyer, remove=deal.payment)
    state.move_tokens(deal.buyer, deal.seller, deal.tokens)
    state.move_tokens(deal.seller, deal.buyer, deal.seller_tokens)
    state.plant(deal.buyer, buyer_plan, Source.TRADE)
    state.plant(deal.seller, seller_plan, Source.TRADE)


def lapse_offers(state: State) -> None:
    market = open_market(state)
    for offer in market.offers:
        if reason := _why_lapsed(state, market, offer):
            state.tell(OfferLapsed(market.seller, _take_offer(state, offer.id), reason))


def _why_lapsed(state: State, market: Market, offer: Offer) -> Lapse | None:
    buyer = state.farms[offer.buyer]
    if not market.cards:
        return Lapse.MARKET_CLOSED
    if not holds(market.cards, offer.cards):
        return Lapse.CARDS_GONE
    if not holds(buyer.tokens, offer.tokens) or not holds(state.farms[market.seller].tokens, offer.seller_tokens):
        return Lapse.TOKENS_GONE
    if not plan_holds(buyer.fields, offer.plan):
        return Lapse.FIELDS_CHANGED
    # Last, so that a hand is never given as the reason while a public one would do.
    if not holds(state.hands[offer.buyer], offer.payment):
        return Lapse.PAYMENT_GONE
    return None


def _take_offer(state: State, offer_id: int) -> Offer:
    offers = state.market.offers if state.market else ()
    for offer in offers:
        if offer.id == offer_id:
            change_market(state, offers=tuple(other for other in offers if other is not offer))
            return offer
    raise Refusal(Code.OFFER_GONE)
