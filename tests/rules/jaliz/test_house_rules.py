import pytest

from games.rules.contract import Refusal
from games.rules.jaliz import RULES, Numbers, Options
from games.rules.jaliz import happenings as h
from games.rules.jaliz.house_rules import RANGES
from tests.rules.jaliz.build import SEED, playing, refused
from tests.rules.jaliz.subject import SUBJECT
from tests.rules.subjects import random_game


def house(**numbers):
    return Options(haggling=True, numbers=Numbers(**numbers))


def crops(lowest, highest):
    return tuple((seats, lowest, highest) for seats in range(3, 8))


def test_one_crop_in_play_is_refused():
    with refused("too_few_crops"):
        RULES.start(house(crops_in_play=crops(6, 6)), 4, SEED)


def test_a_table_is_checked_for_every_number_of_seats_that_it_could_start_with():
    options = house(crops_in_play=((3, 6, 9), *Numbers().crops_in_play[1:]))
    RULES.check_options(options, 5)
    with pytest.raises(Refusal) as refusal:
        RULES.check_table(options, 5)
    assert (refusal.value.code, refusal.value.details["seats"]) == ("deck_too_small", 3)


@pytest.mark.parametrize("name", RANGES)
def test_a_number_outside_its_range_is_refused(name):
    for value in (RANGES[name].least - 1, RANGES[name].most + 1):
        with refused("number_out_of_range"):
            RULES.check_options(house(**{name: value}), 4)


@pytest.mark.parametrize(("end", "limits"), [("least", (6, 10)), ("most", (6, 18))])
def test_a_game_with_every_number_at_one_end_of_its_range_is_dealt_in_full_and_ends(end, limits):
    options = house(crops_in_play=crops(*limits), **{name: getattr(span, end) for name, span in RANGES.items()})
    moves = list(random_game(SUBJECT, options, 3, 1))
    assert [len(hand) for hand in moves[0].before.hands] == [5, 5, 5]
    assert RULES.waiting_for(moves[-1].after) == ()


def test_a_short_game_ends_with_the_round_in_which_the_deck_first_runs_out():
    game = playing(3, options=house(run_outs=1), deck="pea bean melon", burnt="9 turnip")
    game.play_turn().play_turn().play_turn()
    assert (len(game.happened(h.DeckRanOut)), set(game.asked.values())) == (1, {"final"})


def test_without_harvesting_out_of_turn_a_field_is_still_cleared_for_a_deal():
    grown = {0: ["2 pea"], 1: ["3 melon", "4 bean"]}
    game = playing(options=house(harvest_out_of_turn=False), fields=grown, market="2 onion").harvest(0, 0)
    with refused("not_your_turn"):
        game.harvest(1, 0)
    assert game.offer(1, "onion").accept().farm(1).coins == 1
