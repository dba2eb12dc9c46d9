"""The turned-up cards: keeping them, the buyers' offers for them, and settling a deal."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from games.rules.contract import Refusal
from games.rules.jaliz.actions import AcceptOffer, DeclineOffer, Keep, MakeOffer, WithdrawOffer
from games.rules.jaliz.crops import Cards, holds, in_order, without
from games.rules.jaliz.fields import Plan, cards_of, check_plan, plan_holds
from games.rules.jaliz.happenings import Lapse, OfferDeclined, OfferLapsed, OfferMade, OfferWithdrawn, Source, Traded
from games.rules.jaliz.public import Ask, Farm, Market, Offer
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State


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


def buyers(state: State) -> list[Farm]:
    return [farm for farm in state.farms if farm.seat != state.active]


def count_offer(state: State, seat: int, *, to: Iterable[int]) -> None:
    """Count a new offer against its author's limit for the turn, and note who has it to answer."""
    market, most = open_market(state), state.options.numbers.offers_a_turn
    require(market.authors.count(seat) < most, Code.NO_MORE_OFFERS, most=most)
    state.market = replace(market, authors=(*market.authors, seat), unanswered=tuple(sorted({*market.unanswered, *to})))


def has_answered(state: State, seat: int) -> None:
    """Note that the seat has answered, and stop waiting for it."""
    market = open_market(state)
    if seat in market.unanswered:
        change_market(state, unanswered=tuple(other for other in market.unanswered if other != seat))
    if (window := market.window) and seat in window.waiting:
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
    haggling = state.options.haggling
    counter = haggling and any(ask.id == action.replaces for ask in market.asks)
    if action.replaces is not None and counter:
        ask = find_ask(state, action.replaces, buyer=seat)
        mark_refused(state, seat, ask)
        drop_countered(state, ask)
    elif action.replaces is not None:
        require(remove_offer(state, action.replaces).buyer == seat, Code.NOT_YOUR_OFFER)
    offers = open_market(state).offers
    mine = [offer for offer in offers if offer.buyer == seat]
    most = state.options.numbers.open_offers
    require(action.replaces is not None or len(mine) < most, Code.TOO_MANY_OFFERS, most=most)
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
        counter,
        haggling and action.provisional,
    )
    require(all(other.terms != offer.terms for other in mine), Code.SAME_OFFER)
    if haggling:
        count_offer(state, seat, to=[market.seller])
    change_market(state, offers=(*offers, offer))
    state.tell(OfferMade(market.seller, offer, action.replaces))
    if not action.provisional:
        _take_over_from_orders(state, seat, action.cards)
    asked_by_name = haggling and any(ask.terms.to == seat for ask in open_market(state).asks)
    if not (offer.provisional or asked_by_name):
        has_answered(state, seat)


def drop_countered(state: State, ask: Ask) -> None:
    """Remove the offer that an ask counters, once its buyer has accepted the ask or named new terms."""
    if ask.countered:
        change_market(state, offers=tuple(each for each in open_market(state).offers if each.id != ask.countered.id))


def _take_over_from_orders(state: State, seat: int, cards: Cards) -> None:
    """Note that a buyer haggles over these crops in person, and withdraw their orders' offers for them."""
    if not state.options.lasting_offers:
        return
    market = open_market(state)
    change_market(state, by_hand=tuple(sorted({*market.by_hand, *((seat, crop) for crop in cards)})))
    for offer in market.offers:
        if offer.buyer == seat and offer.provisional and set(offer.cards) & set(cards):
            state.tell(OfferWithdrawn(market.seller, remove_offer(state, offer.id)))


def withdraw_offer(state: State, seat: int, action: WithdrawOffer) -> None:
    offer = remove_offer(state, action.offer)
    require(offer.buyer == seat, Code.NOT_YOUR_OFFER)
    if offer.provisional and not action.provisional:
        change_market(state, declined=(*open_market(state).declined, offer))
    state.tell(OfferWithdrawn(state.active, offer))
    if not action.provisional:
        _take_over_from_orders(state, seat, offer.cards)


def decline_offer(state: State, seat: int, action: DeclineOffer) -> None:
    offer = remove_offer(state, action.offer)
    market = own_market(state, seat)
    if state.options.haggling:
        change_market(state, declined=(*market.declined, offer))
    state.tell(OfferDeclined(seat, offer))


def accept_offer(state: State, seat: int, action: AcceptOffer) -> None:
    offer = remove_offer(state, action.offer)
    own_market(state, seat)
    check_plan(state.farms[seat].fields, action.plan, offer.payment)
    settle_offer(state, offer, action.plan)


def settle_offer(state: State, offer: Offer, seller_plan: Plan) -> None:
    """Carry out a buyer's offer that has left the list. The seller's counter-offers to it go with it."""
    market = open_market(state)
    change_market(state, asks=tuple(ask for ask in market.asks if ask.countered != offer))
    goods = offer.cards, offer.payment, offer.tokens, offer.seller_tokens
    deal = Traded(market.seller, offer.buyer, *goods, offer=offer.id)
    settle(state, deal, buyer_plan=offer.plan, seller_plan=seller_plan)


def settle(state: State, deal: Traded, *, buyer_plan: Plan, seller_plan: Plan) -> None:
    """Carry out a deal: both sides plant what they receive, at once."""
    state.tell(deal)
    change_market(state, cards=without(open_market(state).cards, deal.cards))
    state.change_hand(deal.buyer, remove=deal.payment)
    state.move_tokens(deal.buyer, deal.seller, deal.tokens)
    state.move_tokens(deal.seller, deal.buyer, deal.seller_tokens)
    state.plant(deal.buyer, buyer_plan, Source.TRADE)
    state.plant(deal.seller, seller_plan, Source.TRADE)


def lapse_offers(state: State) -> None:
    market, standing = open_market(state), []
    for offer in market.offers:
        if reason := _why_lapsed(state, market, offer):
            state.tell(OfferLapsed(market.seller, offer, reason))
        else:
            standing.append(offer)
    if len(standing) < len(market.offers):
        change_market(state, offers=tuple(standing))


def _why_lapsed(state: State, market: Market, offer: Offer) -> Lapse | None:
    buyer = state.farms[offer.buyer]
    if not market.cards:
        return Lapse.MARKET_CLOSED
    if not holds(market.cards, offer.cards):
        return Lapse.CARDS_GONE
    if (offer.tokens or offer.seller_tokens) and not (
        holds(buyer.tokens, offer.tokens) and holds(state.farms[market.seller].tokens, offer.seller_tokens)
    ):
        return Lapse.TOKENS_GONE
    if not plan_holds(buyer.fields, offer.plan):
        return Lapse.FIELDS_CHANGED
    # Last, so that a hand is never given as the reason while a public one would do.
    if not holds(state.hands[offer.buyer], offer.payment):
        return Lapse.PAYMENT_GONE
    return None


def find_offer(state: State, offer_id: int) -> Offer:
    for offer in state.market.offers if state.market else ():
        if offer.id == offer_id:
            return offer
    raise Refusal(Code.OFFER_GONE)


def remove_offer(state: State, offer_id: int) -> Offer:
    offer = find_offer(state, offer_id)
    change_market(state, offers=tuple(other for other in open_market(state).offers if other is not offer))
    return offer


def find_ask(state: State, ask_id: int, *, buyer: int | None = None) -> Ask:
    """The ask; given a buyer, only if they may answer it."""
    ask = next((ask for ask in state.market.asks if ask.id == ask_id), None) if state.market else None
    if ask is None:
        raise Refusal(Code.ASK_GONE)
    if buyer is not None:
        require(buyer != state.active, Code.OWN_MARKET)
        require(ask.open_to(state.farms[buyer]), Code.ASK_NOT_FOR_YOU)
    return ask


def remove_ask(state: State, ask_id: int | None) -> None:
    change_market(state, asks=tuple(ask for ask in open_market(state).asks if ask.id != ask_id))


def mark_refused(state: State, seat: int, ask: Ask) -> Ask:
    """Close an ask to one buyer, and remove it if that leaves nobody."""
    refused = replace(ask, refused_by=(*ask.refused_by, seat))
    change_market(state, asks=tuple(refused if other.id == ask.id else other for other in open_market(state).asks))
    if not any(map(refused.open_to, buyers(state))):
        remove_ask(state, ask.id)
    return refused
