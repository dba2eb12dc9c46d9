import doctest
import json
from pathlib import Path

from games.rules.codec import codec
from games.rules.jaliz import CROPS, RULES
from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from games.rules.jaliz.hidden import PUBLIC
from tests.rules.jaliz.build import playing

MANUAL = Path(__file__).parents[3] / "docs/developers/rules.md"


def test_a_stored_game_with_every_kind_of_action_still_replays():
    head, *moves = map(json.loads, Path(__file__).with_name("stored_game.jsonl").read_text().splitlines())
    read = codec(RULES)
    state = RULES.start(read.options(json.dumps(head["options"])), head["seats"], bytes.fromhex(head["seed"])).state
    for actor, action in moves:
        state = RULES.apply(state, actor, read.action(json.dumps(action))).state
    assert RULES.waiting_for(state) == ()
    assert [score.total for score in RULES.result(state).scores] == head["totals"]
    since_it_was_stored = {do.MakeAsk, do.AdoptRules, do.Sell}
    assert len({action["kind"] for _, action in moves}) == len({*RULES.action_types} - since_it_was_stored)


def test_every_happening_has_a_rule_for_who_is_told():
    assert set(RULES.happening_types) - PUBLIC == {h.Drew, h.FallbackDropped}


def test_a_rollback_knows_which_happenings_showed_cards():
    game = playing(fields={1: ["3 pea"]}, top="2 bean").harvest(1, 0).plant("carrot")
    game.offer(1, "bean").offer(2, "bean", pay="turnip").keep()
    assert [one.kind for one in game.log if RULES.shows_cards(one)] == [
        "planted",
        "market_opened",
        "offer_made",
        "drew",
    ]


def test_the_manuals_examples_run():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_manuals_crop_table_is_the_games():
    for crop in CROPS.values():
        needed = {coins: str(cards) for cards, coins in crop.steps}
        row = " | ".join([crop.id, str(crop.number), *(needed.get(coins, "–") for coins in range(1, 5))])
        assert f"| {row} |" in MANUAL.read_text(encoding="utf-8")
