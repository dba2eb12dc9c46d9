import pytest

from games.rules.jaliz import actions as do
from games.rules.jaliz.fields import Contents
from tests.rules.jaliz.build import cards, fields, playing, refused


def why_not(game, seat):
    return {purchase.item: purchase.why_not for purchase in game.choices(seat).purchases}


def test_harvested_cards_become_coins_and_the_rest_are_burnt():
    game = playing(fields={2: ["5 tomato rain"]}).harvest(2, 0)
    assert (game.farm(2).purse, game.state.burnt) == (cards("4 tomato"), cards("tomato"))


def test_a_single_card_can_be_harvested_out_of_turn():
    game = playing(fields={2: ["onion", "4 bean"]}).harvest(2, 0)
    assert (game.fields(2), game.asked) == (fields("", "4 bean"), {0: "plant"})


def test_a_harvest_is_refused_if_the_field_is_not_as_its_sender_saw_it():
    game = playing(fields={0: ["3 melon"]})
    with refused("field_changed"):
        game.do(0, do.Harvest(0, Contents("melon", 2)))
    with refused("field_empty"):
        game.do(0, do.Harvest(1, Contents("melon", 3)))


def test_coins_are_spent_newest_first_and_burnt_as_their_crop():
    game = playing(fields={1: ["3 pea", "3 melon"]}).harvest(1, 0).harvest(1, 1).buy(1, "tractor")
    assert (game.farm(1).purse, game.state.burnt) == (cards("pea"), cards("2 pea 3 melon"))


@pytest.mark.parametrize(("item", "price"), [("third_field", 3), ("tractor", 2), ("seeds", 1)])
def test_a_third_field_a_tractor_and_seeds_are_each_bought_once(item, price):
    game = playing(coins={3: 6}).buy(3, item)
    assert game.farm(3).coins == 6 - price
    assert why_not(game, 3)[item] == "already_bought"
    with refused("already_bought"):
        game.buy(3, item)


def test_a_purchase_beyond_ones_means_says_the_price():
    game = playing(coins={0: 2})
    assert why_not(game, 0) == {"third_field": "too_few_coins", "tractor": None, "fertilizer": None, "seeds": None}
    with refused("too_few_coins") as caught:
        game.buy(0, "third_field")
    assert caught.value.details == {"price": 3, "coins": 2}


def test_fertilizer_stays_on_its_field_and_a_field_takes_only_one():
    game = playing(coins={0: 4}, fields={0: ["2 pea"]}).buy(0, "fertilizer", 0).harvest(0, 0)
    assert (game.farm(0).coins, game.fields(0)) == (4, fields("fertilizer", ""))
    with refused("already_fertilized"):
        game.buy(0, "fertilizer", 0)
    with refused("no_such_field"):
        game.buy(0, "fertilizer")


def test_fertilizer_may_go_on_a_frozen_field():
    game = playing(coins={0: 2}, fields={0: ["frozen"]}).buy(0, "fertilizer", 0)
    assert game.fields(0) == fields("frozen fertilizer", "")


def test_the_last_fertilizer_is_sold_once():
    game = playing(3, coins={0: 4, 1: 4, 2: 4})
    game.buy(0, "fertilizer", 0).buy(0, "fertilizer", 1).buy(1, "fertilizer", 0)
    assert why_not(game, 1)["fertilizer"] is why_not(game, 2)["fertilizer"] is None
    game.buy(1, "fertilizer", 1)
    with refused("sold_out"):
        game.buy(2, "fertilizer", 0)
    assert game.farm(2).coins == 4


def test_seeds_are_the_top_three_cards():
    assert playing(hands={1: ""}, coins={1: 1}, top="pea 2 bean").buy(1, "seeds").hand(1) == cards("pea 2 bean")


def test_seeds_are_refused_when_both_piles_are_empty():
    with refused("no_cards_left"):
        playing(coins={0: 1}, deck="", run_outs=2).buy(0, "seeds")
