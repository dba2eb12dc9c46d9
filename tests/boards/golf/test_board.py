import re
from html import unescape
from random import Random
from statistics import fmean

import pytest
from django.http import QueryDict
from django.utils import translation

from games.boards.contract import Reader, Scene
from games.boards.golf import BOARD
from games.bots.contract import Hint, Level
from games.bots.golf.hints import Reason
from games.bots.simulation.runner import BotTable, Plan
from games.rules.contract import SPECTATOR, Refusal
from games.rules.golf import RULES, Options
from games.rules.golf.actions import Discard, Draw, Place, Take, TurnUp
from games.rules.golf.happenings import GameEnded, Reshuffled
from games.rules.golf.refusals import RefusalCode
from tests.rules.golf.building import playing
from tests.rules.golf.subject import SUBJECT

NAMES = ("Ava", "Bijan", "Cyrus")


def drawn(state, viewer=0, names=NAMES, view=RULES.view):
    seen = view(state, viewer)
    choices = None if viewer is SPECTATOR else RULES.choices(seen)
    return BOARD.draw(
        Scene(seen, Reader(viewer, names[: state.seats]), RULES.waiting_for(state), choices, coached=True)
    )


def labels(html):
    return [unescape(label) for label in re.findall(r'aria-label="(Row [^"]+)"', html)]


def heard(game, viewer):
    return [line for each in game.log for line in BOARD.say(RULES.told(each, viewer), Reader(viewer, NAMES))]


def game(**more):
    return playing("4 ?9 K / 4 * ?J", "?5 ?6 ?7 / ?8 ?10 ?Q", deck="8", discard="Q", **more)


def random_states(options, seats):
    rng, state = Random(1), RULES.start(options, seats, b"seed").state
    while prompts := RULES.waiting_for(state):
        action = SUBJECT.legal_action(RULES.choices(RULES.view(state, prompts[0].actor)), rng)
        state, happenings = RULES.apply(state, prompts[0].actor, action)
        yield state, happenings


def test_each_card_says_its_row_column_and_face():
    assert labels(drawn(game().state))[:6] == [
        "Row 1, column 1: 4, in a complete line",
        "Row 1, column 2: face down",
        "Row 1, column 3: king",
        "Row 2, column 1: 4, in a complete line",
        "Row 2, column 2: joker",
        "Row 2, column 3: face down",
    ]


def test_a_board_shows_its_completed_lines_and_visible_total():
    html = drawn(game().state)
    assert "Counts 0: column 1" in html
    assert "−3 points showing" in html


def test_a_board_runs_left_to_right_in_persian():
    with translation.override("fa"):
        assert set(re.findall(r'role="grid" dir="(\w+)"', drawn(game().state))) == {"ltr"}


def test_an_open_view_shows_the_face_down_cards():
    assert "Row 1, column 2: 9, face down" in labels(drawn(game().state, SPECTATOR, view=RULES.open_view))


def test_names_stay_text():
    ended = playing("A 2 / 3 ?K", "K 4 / 5 ?2", "K 8 / 7 ?6").do(Take, 3).do(Take, 3).do(Take, 3)
    assert "<blink" not in drawn(ended.state, names=('"><blink>',) * 3)


def test_pages_and_refusals_are_the_same_whatever_the_hidden_cards():
    def refusal(state, viewer, action):
        try:
            RULES.apply(state, viewer, action)
        except Refusal as refused:
            return BOARD.explain(refused)

    rng = Random(2)
    for state, _ in random_states(Options(board=4, rounds=2), 3):
        for viewer in (state.active, rng.choice([0, 1, 2, SPECTATOR])):
            view = RULES.view(state, viewer)
            twin, action = RULES.sample(view, rng), SUBJECT.any_action(view, rng)
            assert twin.deck != state.deck
            assert drawn(twin, viewer) == drawn(state, viewer)
            assert refusal(twin, viewer, action) == refusal(state, viewer, action)


def test_each_step_is_its_own_sentence_and_a_draw_is_named_to_its_player_alone():
    played = game().do(Draw)
    assert (heard(played, 0), heard(played, 1)) == (["You draw an 8."], ["Ava draws from the deck."])
    assert heard(played.do(Place, 5), 1) == [
        "Ava turns up a jack in row 2, column 3.",
        "Ava replaces it with an 8.",
        "The jack goes on the discard pile.",
    ]


def test_every_kind_of_happening_has_words():
    knockout = Options(board=4, rounds=0, limit=60, knockout=True)
    happenings = [each for _, log in random_states(knockout, 3) for each in log] + [Reshuffled(9), GameEnded((0, 2), 5)]
    assert {type(each) for each in happenings} == set(RULES.happening_types)
    for viewer in (0, SPECTATOR):
        for happening in happenings:
            said = BOARD.say(RULES.told(happening, viewer), Reader(viewer, NAMES))
            assert said and all(sentence.endswith(".") and "%" not in sentence for sentence in said)


@pytest.mark.parametrize("steps", [[], [Draw], [Take], [Draw, Discard]])
def test_a_player_is_told_before_a_move_that_ends_the_round(steps):
    def warned(played):
        for step in steps:
            played.do(step)
        ask = BOARD.ask(played.prompt, played.view(), Reader(0, NAMES))
        return "ends the round" in ask, "ends the round" in drawn(played.state)

    assert warned(playing("A 2 / 3 ?K", "K 4 / ?5 ?2")) == (True, True)
    assert warned(playing("A 2 / ?3 ?K", "K 4 / ?5 ?2")) == (False, False)


def test_a_player_who_comes_back_sees_how_each_score_came_about():
    played = playing("A 2 / 3 ?K", "K 4 / 5 ?2", "K 8 / 7 ?6", discard="5").do(Take, 3).do(Take, 3).do(Take, 3)
    html = drawn(played.state, 1)
    assert "1 + 2 + 3 + 5 = 11" in html
    assert "without the lowest board: doubled, from" in html
    assert len(labels(html)) == 2 * 3 * 4


@pytest.mark.parametrize("why", RefusalCode)
def test_every_refusal_has_a_sentence(why):
    assert BOARD.explain(Refusal(why, least=2, most=6)).endswith(".")


@pytest.mark.parametrize("reason", Reason)
def test_every_hint_names_its_move_and_has_a_reason(reason):
    hint = Hint(Take("turn-1-1", 5), reason, {"points": 2, "percent": 80})
    move, why = BOARD.hint(hint, game().view(), Reader(0, NAMES))
    assert move == "Take the queen, and put it in row 2, column 3."
    assert why.endswith(".") and "%(" not in why


@pytest.mark.parametrize(
    ("form", "action"), [("draw=", Draw("p")), ("place=3", Place("p", 3)), ("turn_up= ۲", TurnUp("p", 2))]
)
def test_a_form_names_its_own_prompt(form, action):
    assert BOARD.read_action(QueryDict(f"prompt=p&{form}"), game().view()) == action


@pytest.mark.parametrize(
    "form", ["", "draw=", "prompt=p&draw=&take=", "prompt=p&place=²", "prompt=p&place=" + "9" * 99]
)
def test_a_form_that_cannot_be_read_is_refused(form):
    with pytest.raises(Refusal, match="bad_form"):
        BOARD.read_action(QueryDict(form), game().view())


def test_the_table_form_takes_persian_digits_and_leaves_the_limit_to_the_board():
    form = BOARD.options_form({"board": "16", "rounds": "۵", "limit": ""})
    assert form.is_valid()
    assert BOARD.describe_options(form.options()) == ["16 cards: 4 rows of 4", "5 rounds", "Score limit 200"]


def test_the_table_form_refuses_a_game_without_an_end():
    assert "would never end" in BOARD.options_form({"board": "6", "rounds": "0", "limit": "0"}).errors["limit"][0]


@pytest.mark.parametrize(
    ("options", "seats"),
    [(Options(), 2), (Options(4, rounds=0), 4), (Options(9, 0, knockout=True), 4), (Options(16, rounds=1), 6)],
)
def test_the_estimate_of_a_game_s_length_is_near_what_bots_take(options, seats):
    def turns(number):
        table, prompts = BotTable(Plan("golf", options, (Level.NORMAL,) * seats, 1), number), set()
        while table.step():
            prompts.update(RULES.waiting_for(table.state))
        return len(prompts)

    assert BOARD.usual_turns(options, seats) == pytest.approx(fmean(map(turns, range(6))), rel=0.3)


def test_a_joker_shows_its_points_and_an_ending_says_who_was_knocked_out():
    assert re.search(r"golf-card joker[^>]*>\s*<b>\W*3\W*</b>", drawn(game().state, viewer=1))
    boards = ("2 3 4 / 5 A ?K", "Q J 10 / J Q ?9", "A 2 3 / 2 A ?K")
    played = playing(*boards, deck="K K K", discard="4", rounds=5, limit=40, knockout=True)
    state = played.state
    while state.round == 1:
        (prompt,) = RULES.waiting_for(state)
        state = RULES.apply(state, prompt.actor, Take(prompt.id, cell=5)).state
    ended = drawn(state).partition("golf-scorecard")[0].split("golf-seat")[1:]
    assert ["Knocked out" in board for board in ended] == [False, False, True]
    assert "Bijan" in ended[2]
