"""The course of a game: turns, planting from the hand, rounds, and the end."""

from games.rules.jaliz.actions import Plant
from games.rules.jaliz.crops import holds
from games.rules.jaliz.fields import cards_of
from games.rules.jaliz.happenings import (
    Draw,
    FinalPlanting,
    GameEnded,
    MarketOpened,
    MarketSkipped,
    PlantedNothing,
    RoundStarted,
    Source,
    TurnStarted,
)
from games.rules.jaliz.options import MARKET_CARDS, PLANT_CARDS, PLANT_CARDS_WITH_TRACTOR
from games.rules.jaliz.public import Farm, Market, Phase
from games.rules.jaliz.refusals import Code, require
from games.rules.jaliz.scoring import scores_now
from games.rules.jaliz.state import State
from games.rules.jaliz.view import View


def begin_turn(state: State) -> None:
    state.phase = Phase.PLANT
    state.turn += 1
    state.empty_handed = not state.hands[state.active]
    state.tell(TurnStarted(state.active, state.turn))


def most_planted(farm: Farm) -> int:
    """The most cards that a farm may plant from its hand in one turn."""
    return PLANT_CARDS_WITH_TRACTOR if farm.tractor else PLANT_CARDS


def planting_range(game: State | View, seat: int) -> tuple[int, int]:
    """The fewest and the most cards that the seat may still plant from its hand."""
    farm, numbers = game.farms[seat], game.options.numbers
    if game.phase is Phase.FINAL:
        return 0, (numbers.final_cards_with_tractor if farm.tractor else numbers.final_cards) - farm.planted
    if game.empty_handed:
        return 0, 0
    return 0 if farm.planted else 1, most_planted(farm) - farm.planted


def plant(state: State, seat: int, action: Plant) -> None:
    final = state.phase is Phase.FINAL
    cards = cards_of(action.plan)
    least, most = planting_range(state, seat)
    require(final or not (cards and state.empty_handed), Code.EMPTY_HANDED)
    require(cards or not (least or action.more), Code.TOO_FEW_CARDS, least=1)
    require(len(cards) <= most, Code.TOO_MANY_CARDS, most=most)
    require(holds(state.hands[seat], cards), Code.NOT_IN_HAND)
    state.change_hand(seat, remove=cards)
    state.plant(seat, action.plan, Source.HAND)
    planted = state.farms[seat].planted + len(cards)
    state.change_farm(seat, planted=planted if action.more else 0)
    if action.more:
        return
    if not planted:
        state.tell(PlantedNothing(seat, final))
    if final:
        _finish_planting(state, seat)
    else:
        _open_market(state)


def _open_market(state: State) -> None:
    if cards := state.take(MARKET_CARDS):
        state.phase = Phase.MARKET
        state.market = Market(state.turn, state.active, cards)
        state.tell(MarketOpened(state.active, cards))
    else:
        state.tell(MarketSkipped(state.active))
        end_turn(state)


def end_turn(state: State) -> None:
    state.market = state.fallback = state.fallback_limits = None
    state.draw(state.active, state.options.numbers.draws(state.seats), Draw.REFILL)
    if state.active + 1 < state.seats:
        state.active += 1
        begin_turn(state)
    elif state.last_round:
        state.phase = Phase.FINAL
        state.still_planting = tuple(range(state.seats))
        state.tell(FinalPlanting())
    else:
        state.round += 1
        state.active = 0
        state.tell(RoundStarted(state.round))
        if state.options.advanced:
            state.phase = Phase.EVENT_COMING
        else:
            begin_turn(state)


def _finish_planting(state: State, seat: int) -> None:
    state.still_planting = tuple(other for other in state.still_planting if other != seat)
    if state.still_planting:
        return
    for farm in state.farms:
        for index in range(len(farm.fields)):
            state.harvest(farm.seat, index, final=True)
    state.phase = Phase.OVER
    result = scores_now(state.farms, state.options.numbers)
    state.tell(GameEnded(result.winners, tuple(score.total for score in result.scores)))
