import pytest

from games.rules.contract import TABLE
from games.rules.jaliz import CROPS, RULES, Numbers, Options
from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from games.rules.jaliz.fields import Contents, Placement
from tests.rules.jaliz.build import SEED, Game, cards, fields, playing, refused


def started(seats, **options):
    return Game(RULES.start(Options(**options), seats, SEED).state)


@pytest.mark.parametrize(("seats", "lowest", "highest"), [(3, 7, 15), (4, 6, 15), (5, 6, 16), (6, 6, 17), (7, 6, 18)])
def test_the_crops_in_play_depend_on_the_players(seats, lowest, highest):
    state = started(seats).state
    numbers = sorted(CROPS[card].number for card in sum(state.hands, state.deck))
    assert numbers == [number for number in range(lowest, highest + 1) for _ in range(number)]


def test_each_player_starts_with_two_fields_five_cards_and_their_token():
    game = started(4)
    assert [(f.fields, f.hand_size, f.tokens, f.coins) for f in game.state.farms] == [
        (fields("", ""), 5, (seat,), 0) for seat in range(4)
    ]
    assert game.view(0).fertilizers == 5
    assert game.asked == {0: "plant"}


def test_the_deal_is_pinned_because_stored_games_depend_on_it():
    state = started(3, advanced=True).state
    assert state.hands[0] == ("watermelon", "melon", "turnip", "carrot", "bean")
    assert state.event_deck[:3] == ("seed_sale", "recycling_day", "shopping_day")


def test_a_table_can_do_without_tokens():
    assert [farm.tokens for farm in started(3, tokens=False).state.farms] == [(), (), ()]


@pytest.mark.parametrize(
    ("seats", "advanced", "code"),
    [(2, False, "too_few_seats"), (8, False, "too_many_seats"), (7, True, "too_many_for_advanced")],
)
def test_a_table_of_the_wrong_size_is_refused(seats, advanced, code):
    with refused(code):
        RULES.check_options(Options(advanced=advanced), seats)


def test_a_game_goes_by_its_own_copy_of_the_numbers():
    game = playing(options=Options(numbers=Numbers(third_field_price=1)), coins={0: 1}).buy(0, "third_field")
    assert game.farm(0).third_field


def test_a_turn_without_a_trade_is_two_actions():
    game = playing(hands={0: "pea melon bean"}, top="melon bean 3 onion").plant("melon bean").keep()
    assert game.fields(0) == fields("2 melon", "2 bean")
    assert game.hand(0) == cards("pea 3 onion")
    assert game.asked == {1: "plant"}
    assert game.happened(h.TurnStarted) == [h.TurnStarted(seat=1, turn=2)]


@pytest.mark.parametrize(("seats", "drawn"), [(3, 2), (4, 2), (5, 3), (7, 3)])
def test_the_refill_is_two_cards_or_three_from_five_players(seats, drawn):
    assert playing(seats, market="2 pea").keep().farm(0).hand_size == 2 + drawn


def test_at_least_one_card_must_be_planted():
    with refused("too_few_cards"):
        playing().plant()
    with refused("cannot_pass"):
        playing().passes(0)


def test_a_third_card_needs_a_tractor():
    with refused("too_many_cards"):
        playing(hands={0: "4 bean"}).plant("3 bean")
    with refused("too_many_cards"):
        playing(hands={0: "4 bean"}, tractors={0}).plant("4 bean")
    assert playing(hands={0: "4 bean"}, tractors={0}).plant("3 bean").fields(0) == fields("3 bean", "")


def test_a_tractor_works_in_the_planting_in_which_it_is_bought():
    game = playing(hands={0: "3 pea"}, fields={0: ["pea"]}).plant("2 pea", more=True)
    game.harvest(0, 0).buy(0, "tractor")
    assert game.choices(0).plant.most == 1
    assert game.plant("pea").asked == {0: "market"}


def test_a_planting_that_was_kept_open_can_end_with_no_further_card():
    game = playing().plant("carrot", more=True).plant()
    assert (game.asked, game.happened(h.PlantedNothing)) == ({0: "market"}, [])


def test_an_empty_hand_still_leaves_the_chance_to_harvest_and_buy():
    game = playing(hands={1: ""}, fields={1: ["3 pea"]}, market="2 bean").keep()
    assert game.asked == {1: "plant"}
    game.harvest(1, 0).buy(1, "tractor").plant()
    assert game.happened(h.PlantedNothing) == [h.PlantedNothing(1, final=False)]
    assert game.asked == {1: "market"}


def test_seeds_bought_with_an_empty_hand_are_not_planted_that_turn():
    game = playing(hands={0: ""}, coins={0: 1}, top="3 pea").buy(0, "seeds")
    assert game.choices(0).plant.most == 0
    with refused("empty_handed"):
        game.plant("pea")


def test_two_fields_may_hold_the_same_crop():
    game = playing(hands={0: "2 pea"}).plant(plan=(Placement("pea", 0), Placement("pea", 1)))
    assert game.fields(0) == fields("pea", "pea")


@pytest.mark.parametrize(
    ("placement", "code"),
    [
        (Placement("pea", 1), "not_in_hand"),
        (Placement("tulip", 1), "not_in_hand"),
        (Placement("carrot", 0), "field_taken"),
        (Placement("carrot", 2), "no_such_field"),
        (Placement("carrot", -1), "no_such_field"),
        (Placement("carrot", 0, Contents("melon", 2)), "field_changed"),
        (Placement("carrot", 1, Contents("melon", 3)), "field_changed"),
    ],
)
def test_each_way_that_a_plan_can_be_wrong_has_its_own_refusal(placement, code):
    with refused(code):
        playing(fields={0: ["3 melon"]}).plant(plan=(placement,))


def test_a_player_may_harvest_between_two_cards():
    plan = (Placement("melon", 0), Placement("pea", 0, Contents("melon", 3)))
    game = playing(hands={0: "melon pea"}, fields={0: ["2 melon"]}).plant(plan=plan)
    assert game.log[:3] == [
        h.Planted(0, 0, "melon", cards=1, total=3, source=h.Source.HAND),
        h.Harvested(0, 0, "melon", cards=3, coins=1),
        h.Planted(0, 0, "pea", cards=1, total=1, source=h.Source.HAND),
    ]


def test_only_the_active_player_plants_and_only_for_the_prompt_that_they_saw():
    with refused("not_asked"):
        playing().plant("carrot", seat=1)
    game = playing()
    old = do.Plant(game.prompt_id(0), (Placement("turnip", 1),))
    with refused("stale_prompt"):
        game.plant("carrot").do(0, old)
    with refused("wrong_answer"):
        game.plant("turnip")
    with refused("not_a_player"):
        game.do(TABLE, old)


def test_a_new_round_begins_after_the_last_seat():
    game = playing(active=4, market="2 pea").keep()
    assert game.log[-2:] == [h.RoundStarted(2), h.TurnStarted(0, 6)]


def test_drawn_cards_are_told_to_their_player_alone():
    (drew,) = playing(market="2 pea", top="3 onion").keep().happened(h.Drew)
    assert RULES.told(drew, 0).cards == cards("3 onion")
    assert RULES.told(drew, 1) == RULES.told(drew, None) == h.Drew(0, 3, h.Draw.REFILL)


def test_only_an_open_view_shows_other_hands():
    game = playing(hands={1: "chili"})
    assert "chili" not in repr((game.view(0), game.view(None), game.state))
    assert RULES.open_view(game.state, None).hands[1] == ("chili",)
