"""Jaliz's part in a review. A playout stops after about two rounds, and rules of thumb value what is left."""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Final

from games.bots.jaliz import farming, hints, normal, selling, weights
from games.bots.jaliz.evaluator import Evaluator
from games.bots.jaliz.forecast import Forecast
from games.bots.reviewing import Alternative, Line, Reviewer
from games.rules.contract import Action, Refusal
from games.rules.jaliz import RULES, View
from games.rules.jaliz import actions as a
from games.rules.jaliz.crops import common, without
from games.rules.jaliz.fields import cards_of
from games.rules.jaliz.public import Phase
from games.rules.jaliz.state import State
from games.rules.jaliz.turn import planting_range

TURNS_PLAYED_OUT: Final = 8
FIELD_A_TURN: Final = 0.35
"""What a third field earns in a turn."""
UNKNOWN_GAIN: Final = 0.3
"""The guess for the strong bot's move whose gain depends on other players, or comes later."""
MOST_ALTERNATIVES: Final = 3

_CHORES: Final = (a.Buy, a.Harvest)
_SETTLING: Final = (a.Plant, a.Keep, a.Sell, a.AcceptOffer, a.AcceptAsk)
"""The moves whose whole effect shows at once in the player's own farm."""
_REVIEWED: Final = (*_CHORES, *_SETTLING, a.DeclineOffer, a.MakeOffer, a.RefuseAsk, a.Pass, a.Choose)


class JalizReviewer(Reviewer[State, View]):
    least_points = 0.5
    guess_weight = 4
    steps = 24_000

    def alternatives(self, view: View, made: Action, rng: Random) -> list[Alternative]:
        if not isinstance(made, _REVIEWED) or (isinstance(made, a.Plant) and made.more):
            return []
        if isinstance(made, _CHORES) or view.prompt is None:
            return _doing_without(view, made)
        forecast, state = Forecast(view), RULES.sample(view, rng)
        hinted = hints.move(view, view.prompt, rng)
        own = _after(state, forecast.seat, (made,))
        assert own is not None
        found, outcomes = [], [_outcome(own, forecast.seat)]
        for line in dict.fromkeys(_lines(view, forecast, made, hinted)):
            after = _after(state, forecast.seat, line)
            if after is None or _outcome(after, forecast.seat) in outcomes:
                continue
            outcomes.append(_outcome(after, forecast.seat))
            if isinstance(line[0], _SETTLING) and isinstance(made, (*_SETTLING, a.Pass)):
                guess = _value(forecast, after) - _value(forecast, own)
            else:
                guess = UNKNOWN_GAIN if line[0] == hinted else 0.0
            found.append(Alternative(line, guess))
        return sorted(found, key=lambda each: -each.guess)[:MOST_ALTERNATIVES]

    def is_far_enough(self, start: View, state: State) -> bool:
        # The last round is played to its end, where nothing needs estimating.
        turns = max(TURNS_PLAYED_OUT, start.seats + 1)
        return state.turn >= start.turn + turns and state.phase is Phase.PLANT and not state.last_round

    def points(self, state: State) -> dict[int, float]:
        scores = RULES.result(state).scores
        if state.phase is Phase.OVER:
            return {score.seat: score.total for score in scores}
        return {score.seat: score.total + _still_to_come(RULES.view(state, score.seat)) for score in scores}


def _still_to_come(view: View) -> float:
    """What a farm should add to the score that it would have if the game ended now."""
    me = view.me
    each_turn = FIELD_A_TURN * me.third_field + weights.TRACTOR_A_TURN * me.tractor
    each_turn += weights.FERTILIZER_A_TURN * sum(field.fertilizer for field in me.fields)
    return Evaluator(view).now - sum(field.worth.coins for field in me.fields) + each_turn * view.ending.rounds_left


def _doing_without(view: View, made: Action) -> list[Alternative]:
    """For an unprompted move (a harvest, purchase or bid), the alternative of not making it."""
    forecast = Forecast(view)
    if isinstance(made, a.Harvest):
        return [Alternative((), 0.0 if view.fields[made.field].is_full else forecast.harvest_loss(made.field))]
    if isinstance(made, a.Buy):
        return [Alternative((), 0.0 if forecast.purchase() == made.item else UNKNOWN_GAIN)]
    if isinstance(made, a.MakeOffer | a.AcceptAsk) and view.market:
        payment = made.payment if isinstance(made, a.MakeOffer) else ()
        return [Alternative((), -forecast.buying(cards_of(made.plan), payment).value)]
    return []


def _lines(view: View, forecast: Forecast, made: Action, hinted: Action) -> Iterator[Line]:
    """Candidate alternatives: the strong and normal bots' moves, and the other answers to the same prompt."""
    prompt = view.prompt
    assert prompt is not None
    for action in (hinted, normal.decide(Evaluator(view), prompt)):
        # The player's own move follows a purchase or a harvest, so that it alone makes the difference.
        yield (action, made) if isinstance(action, _CHORES) else (action,)
    if isinstance(made, a.Plant):
        least, most = planting_range(view, forecast.seat)
        yield (farming.plant(forecast, prompt),)
        for cards in dict.fromkeys(cards for size in range(least, most + 1) for cards in combinations(view.hand, size)):
            yield (a.Plant(prompt.id, forecast.planting(cards, hand=without(view.hand, cards)).sowing.plan),)
    elif (market := view.market) and market.seller == view.seat:
        yield (selling.best_sale(forecast, market).action,)
        yield (a.Keep(market.id, forecast.planting(market.cards).sowing.plan),)
        for offer in selling.shortlist(forecast, market):
            yield (a.AcceptOffer(offer.id, forecast.planting(offer.payment).sowing.plan),)
    elif not prompt.required:
        yield (a.Pass(prompt.id),)
    if view.event and (choice := RULES.choices(view).pick):
        yield from ((a.Choose(prompt.id, pick),) for pick in choice.picks)


def _after(state: State, seat: int, line: Line) -> State | None:
    try:
        for action in line:
            state = RULES.apply(state, seat, action).state
    except Refusal:
        return None
    return state


def _outcome(state: State, seat: int) -> object:
    """A key for deduplicating alternatives by their result. It ignores the order of the fields."""
    farm = state.farms[seat]
    return sorted(map(repr, farm.fields)), farm.coins, state.hands[seat], state.market, state.event, state.answers


def _value(forecast: Forecast, after: State) -> float:
    """The strong bot's opinion of the player's farm just after a move, leaving out any card that it drew."""
    farm, market = after.farms[forecast.seat], after.market
    still_selling = market and forecast.view.market and market.seller == forecast.seat
    unsold = market.cards if market and still_selling else ()
    hand = common(forecast.hand, after.hands[forecast.seat])
    return farm.coins + len(farm.tokens) * forecast.token + forecast.planting(unsold, farm.fields, hand).value
