from random import Random

import pytest
from msgspec.structs import replace

from games.bots.contract import Level
from games.bots.golf import POLICIES
from games.bots.golf.hints import Reason
from games.bots.simulation.report import win_share
from games.bots.simulation.runner import Plan, play
from games.rules.golf import RULES, Options
from games.rules.golf.actions import Discard, Draw, Place, Take
from tests.rules.golf.building import SEED, Game, playing

FAR_FROM_DONE = "?5 ?6 ?7 / ?8 ?10 ?Q"


def move(game, level):
    return POLICIES.decide(level, game.view(game.state.active), game.prompt, Random(0))


def hint(game):
    return POLICIES.hint(game.view(game.state.active), game.prompt, Random(0))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("board", [4, 9])
def test_a_bot_ends_the_round_against_a_player_who_only_stalls(level, board):
    game = Game(RULES.start(Options(board, rounds=1), 2, SEED).state)
    while RULES.waiting_for(game.state):
        assert game.state.turn < 10 * board
        game.apply(move(game, level) if game.state.active else Take(game.prompt.id, 0))
    assert game.state.closer == 1


@pytest.mark.parametrize("begun", [[], [Draw], [Take], [Draw, Discard]])
@pytest.mark.parametrize("card", ["*", "4", "Q"])
def test_the_cautious_move_ends_the_turn_and_shows_a_card(begun, card):
    game = playing("Q ?9 ?K / ?J ?2 ?A", FAR_FROM_DONE, deck=card, discard=card)
    for step in begun:
        game.do(step)
    game.apply(POLICIES.cautious(game.view(), game.prompt))
    assert (game.prompt.actor, len(game.view().face_down(0))) == (1, 4)


@pytest.mark.parametrize("level", [Level.NORMAL, Level.STRONG])
def test_a_bot_takes_the_card_that_completes_a_line(level):
    game = playing("Q ?9 ?K / ?J ?2 ?A", FAR_FROM_DONE, discard="Q")
    assert move(game, level) == Take(game.prompt.id, 3)


def test_the_strong_bot_does_not_close_into_the_penalty_where_the_normal_one_does():
    game = playing("9 8 7 / 6 5 ?J", "K A * / 2 K ?3", deck="4", discard="Q").do(Draw)
    assert move(game, Level.STRONG) == Place(game.prompt.id, 0)
    game = playing("9 8 7 / 6 5 ?J", "K A * / 2 K ?3", deck="10", discard="Q").do(Draw)
    assert move(game, Level.NORMAL).cell == 5
    assert move(game, Level.STRONG).cell != 5


def test_the_strong_bot_closes_when_it_is_ahead():
    game = playing("K A 2 / A K ?J", "9 8 ?7 / 6 ?5 ?10", discard="2")
    assert (hint(game).action, hint(game).reason) == (Take(game.prompt.id, 5), Reason.CLOSES_AHEAD)


def test_the_strong_bot_counts_cards_before_it_waits_for_a_pair():
    def first_choice(gone):
        game = playing("Q J ?K / ?3 ?2 ?A", FAR_FROM_DONE.replace("Q", "9"), deck="K").do(Draw)
        deck = tuple(card for card in game.state.deck if card != gone)
        game.state = replace(game.state, deck=deck, discards=(gone,) * 7 + game.state.discards)
        return move(game, Level.STRONG).cell

    assert (first_choice(gone="Q"), first_choice(gone="J")) == (0, 1)


def test_a_hint_is_the_strong_bot_s_move_and_every_reason_for_it_is_known():
    game, reasons = Game(RULES.start(Options(rounds=4), 2, SEED).state), set()
    while RULES.waiting_for(game.state):
        given = hint(game)
        assert given.action == move(game, Level.STRONG)
        reasons.add(Reason(given.reason))
        game.apply(given.action)
    assert {Reason.DRAW_IS_BETTER, Reason.COMPLETES_LINE, Reason.SAVES_POINTS} <= reasons


@pytest.mark.parametrize("bots", [(Level.STRONG, Level.NORMAL), (Level.NORMAL, Level.EASY)])
@pytest.mark.slow
def test_each_level_beats_the_one_below(bots):
    plan = Plan("golf", Options(), bots, seed=7)
    assert win_share(bots[0], [play(plan, number) for number in range(60)])["low"] > 0.5
