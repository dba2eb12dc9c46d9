import pytest
from msgspec.structs import replace

from games.rules.contract import Refusal
from games.rules.golf import RULES, Options
from games.rules.golf.actions import Take
from games.rules.golf.happenings import Closed, GameEnded, KnockedOut, Scored
from games.rules.golf.refusals import RefusalCode
from games.rules.golf.state import RoundScores
from tests.rules.golf.building import SEED, playing


def about_to_close(**options):
    return playing("A 2 / 3 ?K", "K 4 / 5 ?2", "K 8 / 7 ?6", discard="5", **options)


def ended(*earlier, **options):
    """The tutorial's example: the closer has 11, the others 9 and 17. So the round scores 22, 9 and 17."""
    game = about_to_close(**options)
    if earlier:
        game.state = replace(game.state, round=2, scorecard=(RoundScores(0, earlier, earlier),))
    return game.do(Take, 3).do(Take, 3).do(Take, 3)


def ranks(game):
    return [score.rank for score in RULES.result(game.state).scores]


@pytest.mark.parametrize(("seats", "board", "cards"), [(2, 4, 108), (6, 9, 108), (5, 12, 216), (4, 16, 216)])
def test_the_deck_is_doubled_when_more_than_54_cards_are_dealt(seats, board, cards):
    view = RULES.view(RULES.start(Options(board), seats, SEED).state, 0)
    assert view.faces == ((None,) * board,) * seats
    assert view.deck_size == cards - seats * board - 1


def test_the_choices_name_the_card_that_would_end_the_round():
    game = about_to_close()
    assert RULES.choices(game.view(0)).closing_cell == 3
    assert game.do(Take, 3).happened(Closed) == [Closed(0)]
    last = RULES.choices(game.view(1))
    assert (last.closing_cell, last.last_turn) == (None, True)


def test_each_other_player_has_one_last_turn_and_then_the_closer_pays():
    assert ended().happened(Scored) == [Scored(0, 11, 22, 22), Scored(1, 9, 9, 9), Scored(2, 17, 17, 17)]


def test_the_next_round_keeps_the_last_one_s_boards_and_starts_one_seat_on():
    view = about_to_close().do(Take, 3).do(Take, 0).do(Take, 0).view()
    assert (view.round, view.active, view.faces[0]) == (2, 1, (None,) * 4)
    assert view.ending.boards == (("A", "2", "3", "5"), ("K", "4", "5", "2"), ("K", "8", "7", "6"))
    assert view.scorecard == (RoundScores(0, (11, 11, 21), (6, 11, 21)),)


def test_the_last_round_ends_the_game_and_the_result_is_itemized():
    game = ended(rounds=1)
    assert game.happened(GameEnded) == [GameEnded((1,), 9)]
    assert RULES.waiting_for(game.state) == ()
    assert dict(RULES.result(game.state).scores[0].items) == {"boards": 11, "closer_bonus": 0, "closer_penalty": 11}


def test_reaching_the_limit_exactly_ends_the_game():
    assert ended(limit=22).happened(GameEnded)
    assert not ended(limit=23).happened(GameEnded)


def test_ties_are_shared():
    assert ranks(ended(0, 8, 0, rounds=2)) == [3, 1, 1]


def test_a_knocked_out_player_gets_no_cards_and_no_turn_and_the_deck_keeps_its_size():
    game = ended(0, 95, 0, knockout=True)
    assert game.happened(KnockedOut) == [KnockedOut(1, 104, 100)]
    assert (game.view().faces[1], game.view().deck_size) == ((), 108 - 8 - 1)
    assert [game.prompt.actor, game.do(Take, 0).prompt.actor, game.do(Take, 0).prompt.actor] == [2, 0, 2]


def test_a_knock_out_ends_when_one_is_left():
    assert ended(limit=17, knockout=True).happened(GameEnded) == [GameEnded((1,), 9)]


def test_if_all_reach_the_limit_together_the_lowest_wins():
    assert ranks(ended(limit=5, knockout=True)) == [3, 1, 2]


def test_the_later_out_ranks_higher_whatever_the_totals():
    game = ended(90, 0, 150)
    game.state = replace(game.state, out_after=(1, None, 2))
    assert ranks(game) == [3, 1, 2]


@pytest.mark.parametrize(("board", "limit"), [(4, 100), (9, 100), (12, 200), (16, 200)])
def test_the_usual_limit_follows_the_board(board, limit):
    assert Options(board).score_limit == limit


@pytest.mark.parametrize(
    ("options", "seats", "why"),
    [
        (Options(), 1, RefusalCode.SEATS),
        (Options(), 7, RefusalCode.SEATS),
        (Options(board=5), 2, RefusalCode.BOARD_SIZE),
        (Options(rounds=-1), 2, RefusalCode.ROUNDS),
        (Options(limit=10**9), 2, RefusalCode.LIMIT),
        (Options(rounds=0, limit=0), 2, RefusalCode.ENDLESS),
        (Options(limit=0, knockout=True), 2, RefusalCode.KNOCKOUT_NEEDS_LIMIT),
    ],
)
def test_options_that_cannot_be_played_are_refused(options, seats, why):
    with pytest.raises(Refusal, match=why):
        RULES.check_options(options, seats)
