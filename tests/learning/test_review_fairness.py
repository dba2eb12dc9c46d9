"""A review charges a player only for their own move."""

from random import Random

import pytest

from games.boards import boards
from games.boards.contract import Reader
from games.bots.contract import Level
from games.bots.golf import hints
from games.catalog import GAMES
from games.learning import decisions
from games.learning.analysis import Analysis, Progress
from games.learning.playouts import play_out
from games.rules.golf import Options, Phase
from games.rules.golf.actions import Discard, Draw, Place

GOLF = GAMES["golf"]


def played_by_hints(seed):
    """Seat 0's views and moves in a round of Golf against the normal bot."""
    rules, rng = GOLF.rules, Random(seed)
    state = rules.start(Options(board=4, rounds=1), 2, rng.randbytes(32)).state
    while prompts := rules.waiting_for(state):
        seat, view = prompts[0].actor, rules.view(state, prompts[0].actor)
        if seat == 0:
            yield view, (action := GOLF.policies.hint(view, prompts[0], rng).action)
        else:
            action = GOLF.policies.decide(Level.NORMAL, view, prompts[0], rng)
        state = rules.apply(state, seat, action).state


def with_one_card_down(phase):
    views = (view for seed in range(60) for view, _action in played_by_hints(seed))
    return (view for view in views if view.phase is phase and GOLF.rules.choices(view).closing_cell is not None)


@pytest.mark.parametrize("seed", range(20))
def test_a_game_played_by_hints_has_no_mistake(seed, monkeypatch):
    monkeypatch.setattr(GOLF.policies.reviewer, "steps", 300)
    made = []
    for number, (view, action) in enumerate(played_by_hints(seed)):
        decisions.add(GOLF, made, 2 * number + 2, view, action, 2 * number + 1)
    assert made and Analysis(GOLF, 0, Progress(made)).finish().faults == ()


def test_after_a_draw_the_playout_finishes_the_turn_as_hint_would(monkeypatch):
    view, finished = next(with_one_card_down(Phase.CHOOSING)), []
    reviewer, finish_turn = GOLF.policies.reviewer, GOLF.policies.reviewer.finish_turn

    def watched(start, state):
        if action := finish_turn(start, state):
            finished.append((GOLF.rules.view(state, 0), action))
        return action

    monkeypatch.setattr(reviewer, "finish_turn", watched)
    for deal in "abcde":
        play_out(GOLF, view, 0, (Draw(GOLF.rules.choices(view).prompt),), deal)
    assert len(finished) == 5 and all(hints.hint(drawn, action.prompt).action == action for drawn, action in finished)


def test_closing_while_behind_is_given_as_the_reason():
    for view in with_one_card_down(Phase.DRAWN):
        choices = GOLF.rules.choices(view)
        closes, stays = (
            Discard(choices.prompt, choices.closing_cell),
            Place(choices.prompt, (choices.closing_cell + 1) % 4),
        )
        if hints.chance_after_closing(view, closes) < 0.2:
            why = boards()["golf"].compare((stays,), (closes,), view, Reader(0, ("A", "B")))
            assert "ends the round with a chance" in why[0] and "doubled" in why[1]
            return
    pytest.fail("no game had such a position")
