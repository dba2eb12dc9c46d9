from games.rules.jaliz import RULES
from games.rules.jaliz import happenings as h
from games.rules.jaliz.view import Ending
from tests.rules.jaliz.build import cards, fields, playing, refused


def final_planting(**position):
    return playing(3, active=2, run_outs=2, market="2 pumpkin", **position).keep()


def test_taking_the_decks_last_card_shuffles_the_burnt_pile_in_at_once():
    game = playing(deck="2 pea", burnt="6 onion").plant("carrot")
    assert (game.state.deck, game.state.burnt) == (cards("6 onion"), ())
    assert game.log[1:3] == [h.DeckRanOut(1), h.Reshuffled(6)]
    assert not game.view(0).last_round


def test_a_draw_goes_on_into_the_new_deck():
    assert playing(deck="pea", burnt="6 onion").plant("carrot").market.cards == cards("pea onion")


def test_the_second_time_the_round_is_played_out_and_is_the_last():
    game = playing(3, deck="2 pea", burnt="14 bean", run_outs=1).play_turn()
    assert game.happened(h.LastRound) == [h.LastRound(1)]
    assert game.asked == {1: "plant"}
    assert game.play_turn().play_turn().asked == {0: "final", 1: "final", 2: "final"}


def test_the_last_seats_refill_can_end_the_game():
    assert playing(3, active=2, market="2 pea", deck="2 bean", run_outs=1).keep().view(0).phase == "final"


def test_a_new_deck_with_no_cards_has_run_out_too():
    game = playing(deck="2 pea").plant("carrot")
    assert game.log[1:4] == [h.DeckRanOut(1), h.DeckRanOut(2), h.LastRound(1)]


def test_a_player_turns_up_and_draws_what_there_is():
    game = playing(deck="carrot", run_outs=1).plant("carrot")
    assert game.market.cards == ("carrot",)
    assert game.keep().happened(h.Drew) == [h.Drew(0, 0, h.Draw.REFILL)]


def test_with_no_card_to_turn_up_the_market_is_skipped():
    game = playing(deck="", run_outs=2).plant("carrot")
    assert (game.happened(h.MarketSkipped), game.asked) == ([h.MarketSkipped(0)], {1: "plant"})


def test_the_view_says_how_near_the_end_is():
    assert playing(active=3, run_outs=2).view(0).ending == Ending(True, decks_left=0, turns_left=2, rounds_left=1)
    far = playing(active=3, run_outs=1, deck="11 bean").view(0).ending
    assert far == Ending(False, decks_left=1, turns_left=7, rounds_left=2)


def test_the_final_planting_is_two_cards_or_three_with_a_tractor_in_any_order():
    game = final_planting(hands={0: "3 bean", 1: "3 pea"}, tractors={1})
    assert game.plant("3 pea", seat=1).fields(1) == fields("3 pea", "")
    with refused("too_many_cards"):
        game.plant("3 bean", seat=0)
    with refused("not_asked"):
        game.plant(seat=1)


def test_players_still_harvest_and_buy_in_the_final_planting():
    game = final_planting(hands={0: "3 melon"}, fields={0: ["3 pea"]}).harvest(0, 0).buy(0, "tractor")
    assert game.plant("3 melon", seat=0).fields(0) == fields("3 melon", "")


def test_then_every_field_is_harvested_with_its_marks_and_the_game_is_over():
    game = final_planting(fields={0: ["5 tomato rain", "bean breeding"], 1: ["3 pea frozen"]}).passes(2, 0, 1)
    assert game.log[-1] == h.GameEnded(winners=(0,), totals=(5, 2, 0))
    assert all(harvested.final for harvested in game.happened(h.Harvested))
    assert game.asked == {}
    with refused("game_over"):
        game.buy(0, "tractor")


def test_the_score_is_itemized():
    game = final_planting(coins={0: 9}, tokens={0: (0, 1), 1: ()})
    game.buy(0, "third_field").buy(0, "tractor").buy(0, "fertilizer", 0).passes(0, 1, 2)
    first, second, _ = RULES.result(game.state).scores
    assert first.items == (("coins", 2), ("third_field", 2), ("tractor", 1), ("tokens_held", 1))
    assert (second.items, second.total, second.rank) == ((("coins", 0), ("token_owed", -1)), -1, 3)


def test_a_tie_is_shared():
    result = RULES.result(final_planting(coins={0: 3, 2: 3}).passes(0, 1, 2).state)
    assert (result.winners, result.scores[1].rank) == ((0, 2), 3)


def test_an_unfinished_game_counts_what_the_fields_would_pay():
    assert RULES.result(playing(fields={1: ["3 pea"]}).state).scores[1].items == (("coins", 0), ("fields", 2))
