"""The seller's wait for the other players, and the review of the market after every action."""

from collections.abc import Sequence

from games.rules.jaliz import old_market
from games.rules.jaliz.actions import CallForOffers, CloseWindow
from games.rules.jaliz.asks import add_ask, answered_unless_asked, lapse_asks, refuse
from games.rules.jaliz.fallback import carry_out, foresee, set_fallback
from games.rules.jaliz.happenings import OffersCalled, Passed, StillWaiting, WindowClosed
from games.rules.jaliz.market import change_market, has_answered, lapse_offers, open_market, own_market
from games.rules.jaliz.options import MOST_WAITS
from games.rules.jaliz.public import Farm, Market, Window
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.state import State
from games.rules.jaliz.turn import end_turn


def call_for_offers(state: State, seat: int, action: CallForOffers) -> None:
    market = own_market(state, seat, action.market)
    if state.options.haggling:
        _wait(state, market, action)
    else:
        old_market.call_once(state, market, action)


def newly_asked(market: Market, farms: Sequence[Farm]) -> tuple[int, ...]:
    """The buyers who have yet to answer an ask that was made since the last wait began."""
    new = [ask for ask in market.asks if ask.id > market.waited_since]
    asked = (farm.seat for farm in farms if any(ask.open_to(farm) for ask in new))
    return tuple(seat for seat in asked if seat != market.seller and seat in market.unanswered)


def without_answer(market: Market, farms: Sequence[Farm]) -> tuple[int, ...]:
    """The buyers whom a wait for everybody waits for. A buyer's own open offer is their answer."""
    answered = {offer.buyer for offer in market.offers if not offer.provisional} - {*newly_asked(market, farms)}
    return tuple(farm.seat for farm in farms if farm.seat not in (market.seller, *answered))


def _wait(state: State, market: Market, action: CallForOffers) -> None:
    require(market.waits < MOST_WAITS, Code.NO_MORE_WAITS)
    require(action.asks or action.replaces is None, Code.NO_CARDS_NAMED)
    for place, terms in enumerate(action.asks):
        add_ask(state, terms, None if place else action.replaces)
    market = open_market(state)
    asked = newly_asked(market, state.farms)
    everybody = not market.called and not (action.asked_only and asked)
    require(everybody or asked, Code.ALREADY_CALLED)
    awaited = without_answer(market, state.farms) if everybody else asked
    # Whoever is being waited for already keeps their prompt, and so their clock.
    before = market.window or Window((), 0)
    added = tuple(seat for seat in awaited if seat not in before.waiting)
    window = Window(
        waiting=tuple(sorted(before.waiting + added)),
        since=state.last_id,
        second=added if market.waits else (),
        for_asks=() if everybody else tuple(seat for seat in before.for_asks if seat in before.waiting) + added,
    )
    change_market(
        state,
        called=market.called or everybody,
        waits=market.waits + 1,
        waited_since=state.last_id,
        window=window,
        unanswered=tuple(sorted({*market.unanswered, *awaited} - {market.seller})),
    )
    set_fallback(state, action)
    state.tell(OffersCalled(market.seller, market.cards, () if everybody else awaited))


def pass_call(state: State, seat: int) -> None:
    """A buyer has no more to say, or a waiting seller leaves the buyers' offers open."""
    market = open_market(state)
    for ask in market.asks:
        if ask.terms.to == seat:
            refuse(state, seat, ask)
    state.tell(StillWaiting(seat) if seat == market.seller else Passed(seat))
    has_answered(state, seat)


def close_window(state: State, seat: int, action: CloseWindow) -> None:
    require(own_market(state, seat, action.market).window, Code.WINDOW_CLOSED)
    _end_wait(state, early=True)


def advance_market(state: State) -> None:
    """Advance the market after an action: drop invalid offers, end a fully answered wait, and end a sold-out turn."""
    lapse_offers(state)
    lapse_asks(state)
    market = open_market(state)
    if not state.options.haggling:
        old_market.count_offers_as_answers(state)
    elif market.window:
        for seat in market.window.for_asks:
            answered_unless_asked(state, seat)
    market = open_market(state)
    if market.cards and market.window and not market.window.waiting:
        plan, limits = state.fallback, state.fallback_limits
        _end_wait(state, early=False)
        if plan is not None:
            fields = state.farms[market.seller].fields
            found = foresee(market, fields, plan, limits) if limits else old_market.foresee(market, fields, plan)
            carry_out(state, found)
    if not open_market(state).cards:
        end_turn(state)


def _end_wait(state: State, *, early: bool) -> None:
    state.tell(WindowClosed(state.active, early))
    if not state.options.haggling:
        old_market.lapse_all_asks(state)
    change_market(state, window=None)
    state.fallback = state.fallback_limits = None
