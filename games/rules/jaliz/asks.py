"""The seller's offers. Stored actions call one an "ask"; players only ever read "offer"."""

from msgspec.structs import replace

from games.rules.jaliz.actions import AcceptAsk, MakeAsk, RefuseAsk, WithdrawAsk, WithdrawOffer
from games.rules.jaliz.crops import Cards, holds, in_order
from games.rules.jaliz.fields import Plan, cards_burnt, check_plan, field_at, first_fit
from games.rules.jaliz.happenings import AskLapsed, AskMade, AskRefused, AskWithdrawn, Lapse, Traded
from games.rules.jaliz.market import (
    buyers,
    change_market,
    check_on_market,
    count_offer,
    drop_countered,
    find_ask,
    find_offer,
    has_answered,
    lapse_offers,
    mark_refused,
    open_market,
    own_market,
    remove_ask,
    remove_offer,
    settle,
    withdraw_offer,
)
from games.rules.jaliz.public import Ask, Farm, Market, Terms
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State


def make_ask(state: State, seat: int, action: MakeAsk) -> None:
    own_market(state, seat, action.market)
    require(state.options.haggling, Code.UNKNOWN_ACTION)
    add_ask(state, action.terms, action.replaces)


def add_ask(state: State, terms: Terms, replaces: int | None = None) -> None:
    """Put the seller's offer on the market, as a counter to a buyer's offer or in place of one of their own."""
    market, countered = open_market(state), None
    lasting = state.options.lasting_offers
    if old := next((ask for ask in market.asks if ask.id == replaces), None):
        remove_ask(state, replaces)
        countered = old.countered if lasting and old.terms.to == terms.to else None
    elif replaces is not None:
        countered = find_offer(state, replaces) if lasting else remove_offer(state, replaces)
        if lasting:
            change_market(state, countered=(*market.countered, replaces))
        require(terms.to == countered.buyer, Code.NO_SUCH_SEAT)
    asks, most = open_market(state).asks, state.options.numbers.open_asks
    require(replaces is not None or len(asks) < most, Code.TOO_MANY_ASKS, most=most)
    terms = checked_terms(state, market, terms)
    require(all(_deal(ask.terms) != _deal(terms) for ask in asks), Code.SAME_OFFER)
    seller = state.farms[market.seller]
    most_burnt = cards_burnt(seller.fields, price_plan(seller, terms) or ())
    ask = Ask(state.new_id(), terms, countered=countered, most_burnt=most_burnt)
    count_offer(state, market.seller, to=[farm.seat for farm in buyers(state) if ask.open_to(farm)])
    change_market(state, asks=(*asks, ask))
    state.tell(AskMade(market.seller, ask))


def _deal(terms: Terms) -> tuple[object, ...]:
    return terms.cards, terms.price, terms.to, sorted(terms.tokens), sorted(terms.seller_tokens)


def check_wanted(state: State, cards: Cards) -> None:
    """Check cards that are wanted from a hidden hand, as far as can be done without looking at it."""
    numbers = state.options.numbers
    require(len(cards) <= numbers.cards_asked, Code.PRICE_TOO_HIGH, most=numbers.cards_asked)
    require(set(cards) <= set(numbers.crops(state.seats)), Code.CROP_NOT_IN_PLAY)


def checked_terms(state: State, market: Market, terms: Terms) -> Terms:
    """The terms with their cards sorted, or a refusal."""
    seller = state.farms[market.seller]
    asked = [farm for farm in buyers(state) if terms.to in (None, farm.seat)]
    require(asked, Code.NO_SUCH_SEAT)
    check_on_market(market, terms.cards)
    check_wanted(state, terms.price)
    require(holds(seller.tokens, terms.seller_tokens), Code.TOKEN_NOT_HELD)
    require(any(holds(farm.tokens, terms.tokens) for farm in asked), Code.TOKEN_NOT_THEIRS)
    may_harvest = tuple(dict.fromkeys(terms.may_harvest))
    for clearance in may_harvest:
        field = field_at(seller.fields, clearance.field)
        require(field.contents == clearance.contents, Code.FIELD_CHANGED, field=clearance.field)
    terms = replace(terms, cards=in_order(terms.cards), price=in_order(terms.price), may_harvest=may_harvest)
    require(price_plan(seller, terms) is not None, Code.NO_ROOM_FOR_PRICE)
    return terms


def price_plan(seller: Farm, terms: Terms) -> Plan | None:
    """Where the seller would plant the price if the ask were accepted now; None if there is no room for it."""
    return first_fit(seller.fields, in_order(terms.price), terms.may_harvest)


def accept_ask(state: State, seat: int, action: AcceptAsk) -> None:
    ask = find_ask(state, action.ask, buyer=seat)
    terms = ask.terms
    require(holds(state.hands[seat], terms.price), Code.NOT_IN_HAND)
    check_plan(state.farms[seat].fields, action.plan, terms.cards)
    remove_ask(state, ask.id)
    drop_countered(state, ask)
    deal = Traded(state.active, seat, terms.cards, terms.price, terms.tokens, terms.seller_tokens, ask=ask.id)
    settle(state, deal, buyer_plan=action.plan, seller_plan=price_plan(state.farms[state.active], terms) or ())
    lapse_offers(state)
    lapse_asks(state)
    if not (action.provisional and state.options.haggling):
        answered_unless_asked(state, seat)


def refuse_ask(state: State, seat: int, action: RefuseAsk) -> None:
    refuse(state, seat, find_ask(state, action.ask, buyer=seat))
    answered_unless_asked(state, seat)


def refuse(state: State, seat: int, ask: Ask) -> None:
    state.tell(AskRefused(state.active, mark_refused(state, seat, ask), seat))
    if state.options.lasting_offers and ask.terms.gift:
        # Whoever turns a gift down no longer wishes for it.
        for offer in open_market(state).offers:
            if (offer.buyer, offer.cards, offer.gift) == (seat, ask.terms.cards, True):
                withdraw_offer(state, seat, WithdrawOffer(offer.id))


def withdraw_ask(state: State, seat: int, action: WithdrawAsk) -> None:
    ask = find_ask(state, action.ask)
    own_market(state, seat)
    remove_ask(state, ask.id)
    state.tell(AskWithdrawn(seat, ask))


def answered_unless_asked(state: State, seat: int) -> None:
    """Mark a buyer as having answered, unless an ask is still open to them."""
    if not any(ask.open_to(state.farms[seat]) for ask in open_market(state).asks):
        has_answered(state, seat)


def lapse_asks(state: State) -> None:
    market = open_market(state)
    for ask in market.asks:
        if reason := _why_lapsed(state, market, ask):
            remove_ask(state, ask.id)
            state.tell(AskLapsed(market.seller, ask, reason))


def _why_lapsed(state: State, market: Market, ask: Ask) -> Lapse | None:
    seller = state.farms[market.seller]
    if not market.cards:
        return Lapse.MARKET_CLOSED
    if not holds(market.cards, ask.terms.cards):
        return Lapse.CARDS_GONE
    if not holds(seller.tokens, ask.terms.seller_tokens) or not any(map(ask.open_to, buyers(state))):
        return Lapse.TOKENS_GONE
    plan = price_plan(seller, ask.terms)
    if plan is None or (ask.most_burnt is not None and cards_burnt(seller.fields, plan) > ask.most_burnt):
        return Lapse.FIELDS_CHANGED
    return None
