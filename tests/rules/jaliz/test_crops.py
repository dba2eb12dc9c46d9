import pytest

from games.rules.jaliz import CROPS, harvest_value
from games.rules.jaliz.fields import Worth
from tests.rules.jaliz.build import field

PRINTED = {
    "chili": (6, "0 1 1 3 3 3"),
    "pea": (7, "0 1 2 2 3 3 3"),
    "eggplant": (8, "0 1 1 2 3 3 3 3"),
    "tomato": (9, "0 1 1 2 2 4 4 4 4"),
    "watermelon": (10, "0 0 1 2 3 3 4 4"),
    "melon": (11, "0 0 1 1 2 3 4 4"),
    "pumpkin": (12, "0 0 1 1 2 3 3 4 4"),
    "turnip": (13, "0 0 1 1 2 2 3 4 4"),
    "carrot": (14, "0 0 0 1 2 2 3 4 4"),
    "bean": (15, "0 0 0 1 1 2 3 4 4"),
    "onion": (16, "0 0 0 1 1 2 3 3 4 4"),
    "potato": (17, "0 0 0 1 1 2 2 3 4 4"),
    "cucumber": (18, "0 0 0 1 1 2 2 3 3 4 4"),
}


@pytest.mark.parametrize("crop", PRINTED)
def test_each_crop_pays_as_its_card_says(crop):
    number, pays = PRINTED[crop]
    coins = [0, *map(int, pays.split())]
    assert CROPS[crop].number == number
    assert [harvest_value(crop, cards) for cards in range(len(coins))] == coins


def test_there_are_156_cards():
    assert sum(crop.number for crop in CROPS.values()) == 156


@pytest.mark.parametrize(
    ("crop", "cards", "marks", "coins"),
    [
        ("pea", 2, "fertilizer", 2),
        ("pea", 1, "fertilizer", 0),
        ("chili", 3, "", 1),
        ("tomato", 5, "", 2),
        ("tomato", 5, "rain", 4),
        ("cucumber", 12, "", 4),
        ("onion", 1, "breeding", 1),
        ("chili", 3, "fertilizer breeding", 3),
    ],
)
def test_the_worked_cases(crop, cards, marks, coins):
    assert harvest_value(crop, cards, **dict.fromkeys(marks.split(), True)) == coins


def test_rain_needs_two_real_cards():
    assert harvest_value("pea", 1, rain=True) == 0


def test_rain_does_not_add_to_fertilizer():
    assert harvest_value("tomato", 4, fertilizer=True, rain=True) == 2


def test_an_empty_field_pays_nothing_whatever_is_on_it():
    assert harvest_value("pea", 0, fertilizer=True, breeding=True) == 0


@pytest.mark.parametrize(("crop", "cards", "cause"), [("tulip", 1, "'tulip' is not a crop"), ("pea", -1, "-1 cards")])
def test_nonsense_is_refused_by_name(crop, cards, cause):
    with pytest.raises(ValueError, match=cause):
        harvest_value(crop, cards)


@pytest.mark.parametrize(
    ("words", "worth"),
    [
        ("", Worth(coins=0, with_one_more=0, to_next=None, next_coins=None, wasted=0)),
        ("onion", Worth(coins=0, with_one_more=0, to_next=3, next_coins=1, wasted=1)),
        ("3 chili", Worth(coins=1, with_one_more=3, to_next=1, next_coins=3, wasted=1)),
        ("pea fertilizer", Worth(coins=0, with_one_more=2, to_next=1, next_coins=2, wasted=1)),
        ("9 melon", Worth(coins=4, with_one_more=4, to_next=None, next_coins=None, wasted=2)),
    ],
)
def test_a_field_says_what_it_pays_and_what_more_cards_would_add(words, worth):
    assert field(words).worth == worth
