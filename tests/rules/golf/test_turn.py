from collections import Counter

import pytest
from msgspec.structs import replace

from games.rules.contract import SPECTATOR, Refusal
from games.rules.golf import RULES
from games.rules.golf.actions import Discard, Draw, DrawAndPlay, Place, Take, TurnUp
from games.rules.golf.happenings import Discarded, Drew, LineCompleted, Placed, Reshuffled, TurnedUp
from games.rules.golf.refusals import RefusalCode
from tests.rules.golf.building import playing


def game(deck="3"):
    return playing("4 ?9 ?K / ?J ?2 ?A", "?5 ?6 ?7 / ?8 ?10 ?Q", deck=deck, discard="4")


def refusal(game, kind, *arguments):
    with pytest.raises(Refusal) as refused:
        game.do(kind, *arguments)
    return refused.value.code


def test_a_drawn_card_is_known_to_its_player_alone():
    drawn = game().do(Draw)
    assert [drawn.view(viewer).held for viewer in (0, 1, SPECTATOR)] == ["3", None, None]
    assert [RULES.told(drawn.log[0], viewer).card for viewer in (0, 1, SPECTATOR)] == ["3", None, None]


def test_a_taken_card_is_known_to_everybody():
    assert game().do(Take).view(SPECTATOR).held == "4"


def test_a_player_does_not_know_their_own_face_down_cards():
    assert game().view(0).faces[0] == ("4", None, None, None, None, None)
    assert game().view(0).boards is None


def test_the_replaced_card_is_shown_and_goes_on_the_discard_pile():
    played = game().do(Draw).do(Place, 3)
    assert played.log == [Placed(0, 2, 1, "3", "J", was_face_down=True)]
    assert (played.view().top_discard, played.view().faces[0][3], played.prompt.actor) == ("J", "3", 1)


def test_a_discarded_draw_is_followed_by_turning_a_card_up():
    played = game().do(Draw).do(Discard)
    assert RULES.choices(played.view()).turn_up
    assert played.do(TurnUp, 2).log == [TurnedUp(0, 1, 3, "K")]


@pytest.mark.parametrize(
    ("at_once", "in_steps"),
    [
        ([(Take, 3)], [(Take,), (Place, 3)]),
        ([(Draw,), (Discard, 1)], [(Draw,), (Discard,), (TurnUp, 1)]),
        ([(DrawAndPlay, 1, 3)], [(Draw,), (Place, 1)]),
        ([(DrawAndPlay, 1, 2)], [(Draw,), (Discard,), (TurnUp, 1)]),
    ],
)
def test_steps_sent_together_do_what_they_do_apart(at_once, in_steps):
    one, other = game(), game()
    for step in at_once:
        one.do(*step)
    for step in in_steps:
        other.do(*step)
    assert one.state == other.state


def test_a_turn_played_in_one_action_tells_each_step():
    assert game().do(DrawAndPlay, 2, 0).log == [Drew(0, "3"), Discarded(0, "3"), TurnedUp(0, 1, 3, "K")]


@pytest.mark.parametrize("top", ["A", "Q"])
def test_a_refusal_tells_nothing_of_the_deck(top):
    assert refusal(game(deck=top), DrawAndPlay, 0, 5) == RefusalCode.ALREADY_FACE_UP


def test_one_prompt_lasts_the_whole_turn():
    assert game().prompt == game().do(Draw).do(Discard).prompt != game().do(Take, 0).prompt


def test_a_completed_line_is_told_once():
    played = game().do(Take, 3)
    assert played.happened(LineCompleted) == [LineCompleted(0, "column", 1, "4")]
    again = playing("4 ?9 ?K / 4 ?2 ?A", "?5 ?6 ?7 / ?8 ?10 ?Q", discard="4").do(Take, 0)
    assert again.happened(LineCompleted) == []


def test_each_step_out_of_order_is_refused_with_what_is_due():
    assert refusal(game(), Place, 0) == RefusalCode.DRAW_OR_TAKE_FIRST
    assert refusal(game().do(Draw), Draw) == RefusalCode.PLAY_DRAWN_CARD
    assert refusal(game().do(Draw), Take) == RefusalCode.PLAY_DRAWN_CARD
    assert refusal(game().do(Take), Discard) == RefusalCode.PLACE_TAKEN_CARD
    assert refusal(game().do(Draw).do(Discard), Place, 1) == RefusalCode.TURN_UP_A_CARD
    assert refusal(game().do(Draw).do(Discard), TurnUp, 0) == RefusalCode.ALREADY_FACE_UP


@pytest.mark.parametrize("cell", [-1, 6, 10**30])
def test_a_cell_off_the_board_is_refused(cell):
    assert refusal(game().do(Draw), Place, cell) == RefusalCode.NO_SUCH_CARD


def test_a_move_from_an_earlier_turn_or_another_seat_is_refused():
    played = game()
    stale = Draw(played.prompt.id)
    with pytest.raises(Refusal, match=RefusalCode.NOT_YOUR_TURN):
        RULES.apply(played.state, 1, stale)
    with pytest.raises(Refusal, match=RefusalCode.TURN_PASSED):
        played.do(Take, 0).do(Take, 0).apply(stale)


def test_an_empty_deck_is_refilled_with_all_discards_but_the_top_one():
    played = game()
    below = played.state.deck
    played.state = replace(played.state, deck=(), discards=(*below, "4"))
    played.do(Draw)
    assert played.happened(Reshuffled) == [Reshuffled(len(below))]
    assert played.state.discards == ("4",)
    assert Counter([*played.state.deck, played.state.held]) == Counter(below)
    assert played.state.deck != below[:-1]
