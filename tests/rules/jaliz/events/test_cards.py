import pytest

from games.rules.jaliz import RULES
from games.rules.jaliz import happenings as h
from games.rules.jaliz.fields import Placement
from tests.rules.jaliz.build import cards, fields, playing, refused, turned

PLAY_GOES_ON = {0: "plant"}


def nothing(game):
    """{seat, or None for everybody: why the event did nothing}"""
    return {no.seat: no.reason for no in game.happened(h.NoEffect)}


def test_the_crow_burns_one_card_of_the_left_neighbour():
    game = turned("crow", fields={2: ["3 pea", "2 bean"]})
    assert (game.asked, game.choices(1).pick.owner) == ({1: "event"}, 2)
    assert (game.prompts[1].required, game.prompts[1].notice) == (True, "event")
    game.choose(1, 1)
    assert (game.fields(2), game.state.burnt) == (fields("3 pea", "bean"), ("bean",))
    assert game.happened(h.CardsBurnt) == [h.CardsBurnt("crow", by=1, seat=2, field=1, crop="bean", cards=1)]


def test_the_crow_does_nothing_to_empty_fields():
    game = turned("crow")
    assert (nothing(game), game.asked) == (dict.fromkeys(range(5), "neighbour_has_no_crops"), PLAY_GOES_ON)


@pytest.mark.parametrize(("before", "left"), [(["", "pea"], ["", ""]), (["2 pea", "2 pea"], ["pea", "2 pea"])])
def test_a_choice_with_one_outcome_is_made_for_the_player(before, left):
    game = turned("crow", fields={0: before})
    assert (game.fields(0), game.asked) == (fields(*left), PLAY_GOES_ON)


def test_the_gardener_plants_one_card_where_it_fits():
    game = turned("gardener", 3, hands={0: "pea bean"}, fields={0: ["2 pea", "melon"]})
    with refused("not_an_option"):
        game.choose(0, 1, "bean")
    game.choose(0, 0, "pea").choose(1, 1, "carrot").passes(2)
    assert (game.fields(0), game.hand(0)) == (fields("3 pea", "melon"), ("bean",))
    assert (game.fields(1), nothing(game)) == (fields("", "carrot"), {2: "declined"})


def test_the_gardener_asks_everybody_who_holds_a_card_even_one_that_fits_nowhere():
    game = turned("gardener", 3, hands={0: "bean", 1: ""}, fields={0: ["pea", "melon"]})
    assert (set(game.asked), game.choices(0).pick.picks, nothing(game)) == ({0, 2}, (), {1: "empty_hand"})


def test_a_hand_emptied_for_the_gardener_is_empty_as_the_turn_begins():
    game = turned("gardener", 3, hands={0: "bean"}).choose(0, 0, "bean").passes(1, 2)
    assert game.plant().asked == {0: "market"}


def test_snow_freezes_a_field_of_the_right_neighbour_even_an_empty_one():
    game = turned("snow", fields={2: ["3 pea"]})
    assert game.asked == {3: "event"}
    assert game.choose(3, 1).fields(2) == fields("3 pea", "frozen")
    assert [sum(field.frozen for field in farm.fields) for farm in game.state.farms] == [1] * 5


def test_a_frozen_field_is_neither_planted_nor_harvested():
    game = playing(hands={0: "pea"}, fields={0: ["3 pea frozen"]})
    assert game.choices(0).harvests[0].why_not == "field_frozen"
    with refused("field_frozen"):
        game.harvest(0, 0)
    with refused("field_frozen"):
        game.plant(plan=(Placement("pea", 0),))


def test_a_frozen_field_can_be_harvested_from_the_moment_the_round_is_the_last_but_not_planted():
    game = playing(fields={0: ["3 pea frozen"], 1: ["3 melon frozen"]}, deck="pea bean", run_outs=1)
    with refused("field_frozen"):
        game.harvest(1, 0)
    assert game.plant("carrot").harvest(1, 0).fields(1) == fields("frozen", "")
    with refused("field_frozen"):
        game.offer(1, "pea", plan=(Placement("pea", 0),))


def test_a_market_card_whose_only_matching_field_is_frozen_goes_elsewhere():
    game = playing(market="2 pea", fields={0: ["2 pea frozen", "4 bean"]}).keep()
    assert (game.fields(0), game.farm(0).coins) == (fields("2 pea frozen", "2 pea"), 1)


def test_drought_burns_a_whole_field_for_no_coins_and_the_fertilizer_stays():
    game = turned("drought", fields={1: ["3 pea fertilizer", "bean"]}).choose(1, 0)
    assert (game.fields(1), game.farm(1).coins, game.state.burnt) == (fields("fertilizer", "bean"), 0, cards("3 pea"))


def test_drought_spares_a_player_with_an_empty_field():
    game = turned("drought", fields={1: ["3 pea", "bean", ""]})
    assert (nothing(game)[1], game.state.burnt, game.asked) == ("spared", (), PLAY_GOES_ON)


def test_rain_falls_on_a_field_with_cards_and_no_fertilizer():
    game = turned("rain", 3, fields={0: ["pea", "bean"], 1: ["pea fertilizer", "bean"], 2: ["pea fertilizer"]})
    assert (game.asked, nothing(game)) == ({0: "event"}, {2: "no_field_for_rain"})
    game.choose(0, 0)
    assert (game.fields(0), game.fields(1)) == (fields("pea rain", "bean"), fields("pea fertilizer", "bean rain"))


def test_rain_counts_as_a_card_and_stays_after_a_harvest():
    game = turned("rain", fields={0: ["5 tomato"]})
    assert game.choices(0).harvests[0].reaping.coins == 4
    assert (game.harvest(0, 0).farm(0).coins, game.fields(0)) == (4, fields("rain", ""))


def test_rain_does_not_add_to_a_fertilizer_bought_later():
    game = turned("rain", fields={0: ["4 tomato"]}, coins={0: 2}).buy(0, "fertilizer", 0).harvest(0, 0)
    assert game.farm(0).coins == 2


@pytest.mark.parametrize(
    ("grown", "winner"),
    [
        ({0: ["3 pea", "3 bean"], 1: ["", "4 melon"]}, 1),
        ({0: ["3 pea", "bean"], 1: ["2 bean", "3 melon"], 2: ["2 pea", "2 melon", "2 bean"]}, 1),
        ({0: ["3 pea", "bean"], 1: ["3 melon", "bean", "onion"]}, 1),
        ({0: ["3 pea fertilizer"], 1: ["3 melon", "bean"]}, 1),
    ],
)
def test_the_model_farmer_has_the_longest_field_and_then_the_next_longest(grown, winner):
    game = turned("model_farmer", fields=grown)
    assert [farm.seat for farm in game.state.farms if farm.model_farmer] == [winner]
    assert ("model_farmer", 1) in RULES.result(game.state).scores[winner].items


@pytest.mark.parametrize(
    ("grown", "reason"),
    [({0: ["2 pea fertilizer"]}, "no_long_field"), ({0: ["3 pea", "bean", ""], 1: ["bean", "3 melon"]}, "tie")],
)
def test_nobody_is_the_model_farmer_below_three_real_cards_or_in_a_tie(grown, reason):
    game = turned("model_farmer", fields=grown)
    assert (nothing(game), any(farm.model_farmer for farm in game.state.farms)) == ({None: reason}, False)


def test_the_thief_takes_one_card_of_the_right_neighbour_into_the_hand():
    game = turned("thief", hands={0: ""}, fields={4: ["3 pea"]})
    assert (game.asked, nothing(game)[3]) == ({0: "event"}, "neighbour_has_no_crops")
    assert (game.choose(0, 0).hand(0), game.fields(4)) == (("pea",), fields("2 pea", ""))


def test_nobody_has_to_steal():
    game = turned("thief", fields={4: ["3 pea"]}).passes(0)
    assert (nothing(game)[0], game.fields(4)) == ("declined", fields("3 pea", ""))


def test_breeding_marks_the_cheapest_crop_which_pays_one_more_once():
    game = turned("breeding", fields={0: ["6 bean"], 1: ["pea", "onion"]})
    assert game.fields(1) == fields("pea", "onion breeding")
    assert (game.harvest(1, 1).farm(1).coins, game.fields(1)) == (1, fields("pea", ""))


@pytest.mark.parametrize(("grown", "index"), [(["onion", "2 onion"], 1), (["2 onion", "2 onion"], 0)])
def test_breeding_marks_the_longer_of_two_fields_or_the_first(grown, index):
    assert [marked.field for marked in turned("breeding", fields={1: grown}).happened(h.FieldMarked)] == [index]


@pytest.mark.parametrize(("grown", "reason"), [({0: ["onion"], 1: ["5 onion"]}, "tie"), ({}, "nothing_grows")])
def test_breeding_does_nothing_if_several_grow_the_crop_or_nothing_grows(grown, reason):
    assert nothing(turned("breeding", fields=grown)) == {None: reason}


def test_the_tax_burns_a_coin_of_the_richest_by_coins_alone():
    game = turned("tax", coins={1: 2, 2: 3}, tractors={1}, fields={1: ["7 melon"]})
    assert ([farm.coins for farm in game.state.farms], len(game.state.burnt)) == ([0, 2, 2, 0, 0], 1)


@pytest.mark.parametrize(("coins", "reason"), [({1: 3, 2: 3}, "tie"), ({}, "no_coins")])
def test_nobody_is_taxed_in_a_tie(coins, reason):
    game = turned("tax", coins=coins)
    assert (nothing(game), game.state.burnt) == ({None: reason}, ())


def test_the_smallest_hand_may_draw_three_at_the_seed_sale():
    position = {"hands": {3: "pea"}, "top": "3 onion"}
    assert turned("seed_sale", **position).asked == {3: "event"}
    assert turned("seed_sale", **position).choose(3).hand(3) == cards("pea 3 onion")
    assert turned("seed_sale", **position).passes(3).hand(3) == ("pea",)


def test_nobody_draws_at_the_seed_sale_in_a_tie():
    assert nothing(turned("seed_sale", hands={1: "", 3: ""})) == {None: "tie"}


def test_if_the_deck_runs_out_during_an_event_the_round_that_is_beginning_is_the_last():
    game = turned("seed_sale", 3, hands={1: ""}, deck="3 pea", burnt="14 bean", run_outs=1).choose(1)
    assert (game.happened(h.LastRound), game.asked) == ([h.LastRound(2)], PLAY_GOES_ON)
    assert game.play_turn().play_turn().play_turn().view(0).phase == "final"
