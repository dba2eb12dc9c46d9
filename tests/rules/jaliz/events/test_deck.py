import pytest

from games.rules.contract import TABLE
from games.rules.jaliz import RULES, Options
from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from games.rules.jaliz.events import EVENTS
from games.rules.jaliz.events.kinds import Event
from tests.rules.jaliz.build import SEED, Game, fields, playing, refused, turned


def test_the_first_round_has_no_event_and_the_basic_game_none_at_all():
    game = Game(RULES.start(Options(advanced=True), 3, SEED).state)
    assert (game.asked, len(set(game.state.event_deck))) == ({0: "plant"}, 12)
    assert game.play_turn().play_turn().play_turn().asked == {TABLE: "turn_event"}
    assert playing(active=4, market="2 pea").keep().asked == {0: "plant"}


def test_only_the_table_turns_the_card_and_only_once():
    game = playing(event="tax")
    action = RULES.table_action(game.state, game.prompts[TABLE])
    with refused("not_asked"):
        game.do(0, action)
    game.do(TABLE, action)
    with refused("not_asked"):
        game.do(TABLE, action)
    assert (game.happened(h.EventTurned), game.asked) == ([h.EventTurned(2, "tax")], {0: "plant"})


def test_nobody_harvests_or_buys_from_the_rounds_end_until_the_event_is_done():
    game = playing(event="gardener", fields={0: ["3 pea"]}, coins={0: 2})
    for code in ("event_coming", "event_under_way"):
        choices = game.choices(0)
        assert {choice.why_not for choice in choices.harvests + choices.purchases} == {code}
        with refused(code):
            game.harvest(0, 0)
        with refused(code):
            game.buy(0, "tractor")
        game.turn_event() if TABLE in game.asked else game.passes(0, 1, 2, 3, 4)
    assert game.harvest(0, 0).farm(0).coins == 4


def test_marks_last_until_the_next_card_is_turned():
    game = playing(event="tax", fields={0: ["pea rain", "frozen fertilizer"], 1: ["bean breeding"]})
    assert game.fields(1)[0].breeding
    game.turn_event()
    assert (game.fields(0), game.fields(1)) == (fields("pea", "fertilizer"), fields("bean", ""))
    assert [cleared.mark for cleared in game.happened(h.MarksCleared)] == ["snow", "rain", "breeding"]


@pytest.mark.parametrize(("grown", "left"), [("3 melon", 11), ("2 melon", 12)])
def test_an_empty_event_deck_is_reshuffled_without_a_card_that_was_won(grown, left):
    game = turned("model_farmer", 3, fields={0: [grown]})
    game.state.event_deck = ()
    game.play_turn().play_turn().play_turn().turn_event()
    assert game.happened(h.EventsReshuffled) == [h.EventsReshuffled(left)]
    assert ("model_farmer" in (*game.state.event_deck, game.view(0).past_events[-1].key)) == (left == 12)


def test_answers_stay_sealed_until_the_last_is_in():
    first, second, third = (turned("thief", 3, fields={0: ["2 pea", "bean"], 1: ["2 melon"]}) for _ in range(3))
    games = [first.choose(1, 0), second.choose(1, 1), third.passes(1)]
    for viewer in (0, 2, None):
        assert len({(game.view(viewer), *(RULES.told(one, viewer) for one in game.log)) for game in games}) == 1
    assert games[1].view(1).answer.pick.field == 1
    assert games[0].view(0).event.waiting == (2,)


def test_answers_are_carried_out_in_seat_order_however_they_came():
    game = turned("thief", 3, fields={0: ["2 pea"], 1: ["2 melon"]}).choose(2, 0).choose(1, 0)
    assert [stolen.by for stolen in game.happened(h.CardStolen)] == [1, 2]


def test_an_answer_is_final_and_must_be_one_of_the_picks():
    game = turned("thief", 3, fields={0: ["2 pea"], 1: ["2 melon"]})
    with refused("not_an_option"):
        game.choose(1, 1)
    with refused("wrong_answer"):
        game.rank(1, "pea")
    prompt = game.prompt_id(1)
    with refused("not_asked"):
        game.choose(1, 0).do(1, do.Pass(prompt))


def test_past_events_keep_what_they_did_but_no_drawn_card():
    game = turned("seed_sale", hands={2: ""}).choose(2)
    assert game.view(None).past_events == (h.PastEvent(2, "seed_sale", (h.Drew(2, 3, h.Draw.SEED_SALE),)),)


def test_neighbours_are_named():
    view = playing().view(0)
    assert (view.left, view.right) == (1, 4)


def test_a_thirteenth_card_needs_only_its_definition(monkeypatch):
    class Windfall(Event):
        key = "windfall"

        def begin(self, state):
            state.draw(0, 1, h.Draw.SEED_SALE)

    monkeypatch.setitem(EVENTS, "windfall", Windfall())
    game = turned("windfall")
    assert (game.farm(0).hand_size, game.asked) == (3, {0: "plant"})
