from random import Random

import pytest

from games.rules.jaliz import CROPS
from games.rules.jaliz.fields import Clearance, Contents, Field, Placement, after, cards_of, first_fit
from games.rules.jaliz.planner import best_plan, plans, preview, reaping
from tests.rules.jaliz.build import cards, field, fields, refused


@pytest.mark.parametrize(
    ("before", "planted", "result", "coins"),
    [
        (("", "2 melon"), "melon", ("", "3 melon"), 0),
        (("onion", ""), "melon", ("onion", "melon"), 0),
        (("", ""), "2 melon", ("2 melon", ""), 0),
        (("melon", "4 melon"), "melon", ("melon", "5 melon"), 0),
        (("3 chili", "onion"), "melon", ("3 chili", "melon"), 0),
        (("onion", "7 melon"), "pea", ("onion", "pea"), 4),
        (("4 melon", "3 chili"), "pea melon", ("pea", "3 chili"), 2),
        (("7 melon", "pea"), "melon", ("melon", "pea"), 4),
        (("6 melon", ""), "2 melon", ("7 melon", "melon"), 0),
        (("2 melon frozen", "5 bean"), "melon", ("2 melon frozen", "melon"), 1),
        (("", "fertilizer"), "2 pea", ("", "2 pea fertilizer"), 0),
    ],
)
def test_the_default_plan_is_the_one_that_a_player_would_make(before, planted, result, coins):
    outcome = best_plan(fields(*before), cards(planted))
    assert (outcome.fields, outcome.coins) == (fields(*result), coins)


def test_a_plan_names_what_a_field_holds_by_the_time_it_is_harvested():
    plan = best_plan(fields("4 melon", "3 chili"), cards("pea melon")).plan
    assert plan == (Placement("melon", 0), Placement("pea", 0, Contents("melon", 5)))


def test_the_alternatives_offer_each_field_with_its_gain_and_loss():
    cheap, dear = plans(fields("3 chili", "onion"), ["melon"])
    assert [(h.field, h.coins, h.burnt) for h in cheap.harvests + dear.harvests] == [(1, 0, 1), (0, 1, 2)]
    assert cheap.loss < dear.loss


def test_two_like_fields_are_not_two_alternatives():
    assert len(plans(fields("", ""), ["pea"])) == 1


def test_only_the_allowed_fields_are_harvested():
    mine = fields("3 chili", "onion")
    assert best_plan(mine, ["melon"], may_harvest=()) is None
    assert best_plan(mine, ["melon"], may_harvest=[0]).fields == fields("melon", "onion")


@pytest.mark.parametrize(
    ("words", "wasteful"), [("onion", True), ("6 melon", True), ("3 melon", False), ("9 melon", False)]
)
def test_a_harvest_that_throws_value_away_says_so(words, wasteful):
    assert reaping(field(words), 0).wasteful is wasteful


def test_a_preview_refuses_what_the_game_would():
    with refused("field_taken"):
        preview(fields("pea", ""), (Placement("melon", 0),))


def test_there_is_always_a_legal_plan_even_for_a_whole_hand_and_a_frozen_field():
    rng = Random(1)
    for _ in range(60):
        frozen = rng.randrange(3)
        mine = tuple(
            Field(rng.choice(list(CROPS)), rng.randint(1, 8), rng.random() < 0.3, index == frozen)
            for index in range(rng.randint(2, 3))
        )
        hand = rng.choices(list(CROPS), k=rng.choice((1, 2, 3, 5, 12)))
        found = plans(mine, hand)
        assert found
        for outcome in found:
            assert sorted(cards_of(outcome.plan)) == sorted(hand)
            assert preview(mine, outcome.plan) == outcome


def test_the_price_of_an_ask_goes_to_its_own_crop_then_an_empty_field_then_an_allowed_one():
    mine = fields("2 bean", "", "3 melon")
    leave = [Clearance(2, Contents("melon", 3))]
    assert after(mine, first_fit(mine, cards("pea bean"), leave)) == fields("3 bean", "pea", "3 melon")
    assert after(mine, first_fit(mine, cards("pea melon onion"), leave)) == fields("2 bean", "pea", "onion")
    assert first_fit(mine, cards("pea onion"), []) is None


def test_leave_to_harvest_ends_when_the_field_changes():
    assert first_fit(fields("2 bean", "4 melon"), ("pea",), [Clearance(1, Contents("melon", 3))]) is None
