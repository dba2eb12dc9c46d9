"""The seller's wait without `Options.haggling`: one call a turn, whose asks end with it.

No new game has it. It is here so that stored games replay, and finish the turn that they are in.
"""

from games.rules.jaliz.actions import CallForOffers
from games.rules.jaliz.asks import answered_unless_asked, checked_terms
from games.rules.jaliz.crops import holds
from games.rules.jaliz.fallback import Planned, set_fallback
from games.rules.jaliz.fields import Fields, Plan, cards_of, plan_holds
from games.rules.jaliz.happenings import AskLapsed, AskMade, Lapse, OffersCalled, Setback
from games.rules.jaliz.market import buyers, change_market, open_market
from games.rules.jaliz.public import Ask, Market, Window
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State


def call_once(state: State, market: Market, action: CallForOffers) -> None:
    require(not market.called, Code.ALREADY_CALLED)
    require(action.replaces is None and action.take is None and action.sale is None, Code.UNKNOWN_ACTION)
    most = state.options.numbers.open_asks
    require(len(action.asks) <= most, Code.TOO_MANY_ASKS, most=most)
    asks = tuple(Ask(state.new_id(), checked_terms(state, market, terms)) for terms in action.asks)
    set_fallback(state, action)
    asked = [farm for farm in buyers(state) if action.asked_only and any(ask.open_to(farm) for ask in asks)]
    waiting = tuple(farm.seat for farm in asked or buyers(state))
    change_market(state, called=True, asks=asks, window=Window(waiting, state.last_id))
    state.tell(OffersCalled(market.seller, market.cards))
    for ask in asks:
        state.tell(AskMade(market.seller, ask))


def count_offers_as_answers(state: State) -> None:
    """Any open offer answers the call, even one that was made before it."""
    for offer in open_market(state).offers:
        answered_unless_asked(state, offer.buyer)


def lapse_all_asks(state: State) -> None:
    for ask in open_market(state).asks:
        state.tell(AskLapsed(state.active, ask, Lapse.WINDOW_CLOSED))
    change_market(state, asks=())


def foresee(market: Market, fields: Fields, fallback: Plan) -> Planned | Setback:
    """The fallback: each card that is left goes where it was first planned to."""
    plan: Plan = ()
    for placement in fallback:
        if holds(market.cards, (*cards_of(plan), placement.crop)):
            plan += (placement,)
    if market.window and any(offer.id > market.window.since for offer in market.offers):
        return Setback.OFFER_CAME
    return Planned(None, (), plan) if plan_holds(fields, plan) else Setback.FIELDS_CHANGED
