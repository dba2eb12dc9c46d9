"""The call for offers: its window, the seller's asks, and the fallback."""

from msgspec.structs import replace

from games.rules.contract import Refusal
from games.rules.jaliz.actions import AcceptAsk, CallForOffers, CloseWindow, Keep, RefuseAsk, WithdrawAsk
from games.rules.jaliz.crops import Cards, holds, in_order
from games.rules.jaliz.fields import Plan, after, cards_of, check_plan, field_at, first_fit, plan_holds
from games.rules.jaliz.happenings import (
    AskLapsed,
    AskMade,
    AskRefused,
    AskWithdrawn,
    FallbackDropped,
    Lapse,
    OffersCalled,
    Passed,
    Setback,
    Source,
    Traded,
    WindowClosed,
)
from games.rules.jaliz.market import (
    change_market,
    check_on_market,
    has_answered,
    keep,
    lapse_offers,
    open_market,
    own_market,
    settle,
)
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State
from games.rules.jaliz.table import Ask, Farm, Market, Terms, Window
from games.rules.jaliz.turn import end_turn


def call_for_offers(state: State, seat: int, action: CallForOffers) -> None:
    market = own_market(state, seat, action.market)
    require(not market.called, Code.ALREADY_CALLED)
    most = state.options.numbers.open_asks
    require(len(action.asks) <= most, Code.TOO_MANY_ASKS, most=most)
    asks = tuple(Ask(state.new_id(), _checked(state, market, terms)) for terms in action.asks)
    if action.fallback is not None:
        require(sorted(cards_of(action.fallback)) == sorted(market.cards), Code.FALLBACK_INCOMPLETE)
        after(state.farms[seat].fields, action.fallback)
    asked = [farm for farm in _buyers(state) if action.asked_only and any(ask.open_to(farm) for ask in asks)]
    waiting = tuple(farm.seat for farm in asked or _buyers(state))
    change_market(state, called=True, asks=asks, window=Window(waiting, state.last_id))
    state.fallback = action.fallback
    state.tell(OffersCalled(seat, market.cards))
    for ask in asks:
        state.tell(AskMade(seat, ask))


def _buyers(state: State) -> list[Farm]:
    return [farm for farm in state.farms if farm.seat != state.active]


def check_wanted(state: State, cards: Cards) -> None:
    """Cards wanted from a hand that cannot be seen."""
    numbers = state.options.numbers
    require(len(cards) <= numbers.cards_asked, Code.PRICE_TOO_HIGH, most=numbers.cards_asked)
    require(set(cards) <= set(numbers.crops(state.seats)), Code.CROP_NOT_IN_PLAY)


def _checked(state: State, market: Market, terms: Terms) -> Terms:
    seller = state.farms[market.seller]
    asked = [farm for farm in _buyers(state) if terms.to in (None, farm.seat)]
    require(asked, Code.NO_SUCH_SEAT)
    check_on_market(market, terms.cards)
    check_wanted(state, terms.price)
    require(holds(seller.tokens, terms.seller_tokens), Code.TOKEN_NOT_HELD)
    require(any(holds(farm.tokens, terms.tokens) for farm in asked), Code.TOKEN_NOT_THEIRS)
    may_harvest = tuple(dict.fromkeys(terms.may_harvest))
    for leave in may_harvest:
        field = field_at(seller.fields, leave.field)
        require(field.contents == leave.contents, Code.FIELD_CHANGED, field=leave.field)
    terms = replace(terms, cards=in_order(terms.cards), price=in_order(terms.price), may_harvest=may_harvest)
    require(price_plan(seller, terms) is not None, Code.NO_ROOM_FOR_PRICE)
    return terms


def price_plan(seller: Farm, terms: Terms) -> Plan | None:
    """Where the seller would plant the price if the ask were accepted now; None if there is no room for it."""
    return first_fit(seller.fields, in_order(terms.price), terms.may_harvest)


def accept_ask(state: State, seat: int, action: AcceptAsk) -> None:
    ask = _ask_for(state, seat, action.ask)
    terms = ask.terms
    require(holds(state.hands[seat], terms.price), Code.NOT_IN_HAND)
    check_plan(state.farms[seat].fields, action.plan, terms.cards)
    _remove(state, ask)
    deal = Traded(state.active, seat, terms.cards, terms.price, terms.tokens, terms.seller_tokens, ask=ask.id)
    settle(state, deal, buyer_plan=action.plan, seller_plan=price_plan(state.farms[state.active], terms) or ())
    lapse_offers(state)
    _lapse_asks(state)
    _answered_unless_asked(state, seat)


def refuse_ask(state: State, seat: int, action: RefuseAsk) -> None:
    _refuse(state, seat, _ask_for(state, seat, action.ask))
    _answered_unless_asked(state, seat)


def withdraw_ask(state: State, seat: int, action: WithdrawAsk) -> None:
    ask = _ask(state, action.ask)
    own_market(state, seat)
    _remove(state, ask)
    state.tell(AskWithdrawn(seat, ask))


def pass_call(state: State, seat: int) -> None:
    for ask in open_market(state).asks:
        if ask.terms.to == seat:
            _refuse(state, seat, ask)
    state.tell(Passed(seat))
    has_answered(state, seat)


def close_window(state: State, seat: int, action: CloseWindow) -> None:
    require(own_market(state, seat, action.market).window, Code.WINDOW_CLOSED)
    _close(state, early=True)


def review_market(state: State) -> None:
    """After every action: drop what no longer holds, close a window that all have answered, end a sold-out turn."""
    lapse_offers(state)
    _lapse_asks(state)
    # An offer that stood before the call is an answer too.
    for offer in open_market(state).offers:
        _answered_unless_asked(state, offer.buyer)
    market = open_market(state)
    if market.cards and market.window and not market.window.waiting:
        fallback = state.fallback
        _close(state, early=False)
        if fallback is not None:
            _fall_back(state, fallback, market.window)
    if not open_market(state).cards:
        end_turn(state)


def _close(state: State, *, early: bool) -> None:
    state.tell(WindowClosed(state.active, early))
    for ask in open_market(state).asks:
        state.tell(AskLapsed(state.active, ask, Lapse.WINDOW_CLOSED))
    change_market(state, window=None, asks=())
    state.fallback = None


def _fall_back(state: State, fallback: Plan, window: Window) -> None:
    market = open_market(state)
    plan: Plan = ()
    for placement in fallback:
        if holds(market.cards, (*cards_of(plan), placement.crop)):
            plan += (placement,)
    if any(offer.id > window.since for offer in market.offers):
        state.tell(FallbackDropped(market.seller, Setback.OFFER_CAME))
    elif not plan_holds(state.farms[market.seller].fields, plan):
        state.tell(FallbackDropped(market.seller, Setback.FIELDS_CHANGED))
    else:
        keep(state, market.seller, Keep(market.id, plan), Source.FALLBACK)
        lapse_offers(state)


def _lapse_asks(state: State) -> None:
    market = open_market(state)
    for ask in market.asks:
        if reason := _why_lapsed(state, market, ask):
            _remove(state, ask)
            state.tell(AskLapsed(market.seller, ask, reason))


def _why_lapsed(state: State, market: Market, ask: Ask) -> Lapse | None:
    seller = state.farms[market.seller]
    if not market.cards:
        return Lapse.MARKET_CLOSED
    if not holds(market.cards, ask.terms.cards):
        return Lapse.CARDS_GONE
    if not holds(seller.tokens, ask.terms.seller_tokens) or not any(map(ask.open_to, _buyers(state))):
        return Lapse.TOKENS_GONE
    if price_plan(seller, ask.terms) is None:
        return Lapse.FIELDS_CHANGED
    return None


def _ask(state: State, ask_id: int) -> Ask:
    for ask in state.market.asks if state.market else ():
        if ask.id == ask_id:
            return ask
    raise Refusal(Code.ASK_GONE)


def _ask_for(state: State, seat: int, ask_id: int) -> Ask:
    ask = _ask(state, ask_id)
    require(seat != state.active, Code.OWN_MARKET)
    require(ask.open_to(state.farms[seat]), Code.ASK_NOT_FOR_YOU)
    return ask


def _remove(state: State, ask: Ask) -> None:
    change_market(state, asks=tuple(other for other in open_market(state).asks if other.id != ask.id))


def _refuse(state: State, seat: int, ask: Ask) -> None:
    refused = replace(ask, refused_by=(*ask.refused_by, seat))
    change_market(state, asks=tuple(refused if other.id == ask.id else other for other in open_market(state).asks))
    state.tell(AskRefused(state.active, refused, seat))
    if not any(map(refused.open_to, _buyers(state))):
        _remove(state, refused)


def _answered_unless_asked(state: State, seat: int) -> None:
    if not any(ask.open_to(state.farms[seat]) for ask in open_market(state).asks):
        has_answered(state, seat)
