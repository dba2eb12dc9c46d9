from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from tests.rules.jaliz.build import cards, refused, turned


def recycling(burnt="pea melon 3 bean"):
    return turned("recycling_day", 3, burnt=burnt)


def taken(game):
    return [(recycled.seat, recycled.crop) for recycled in game.happened(h.CardRecycled)]


def required(game):
    return {seat: prompt.required for seat, prompt in game.prompts.items()}


def test_everybody_is_asked_at_once_but_only_the_last_seat_must_answer():
    game = recycling()
    assert required(game) == {0: False, 1: False, 2: True}
    assert [game.choices(seat).rank.ahead for seat in range(3)] == [2, 1, 0]


def test_picks_ranked_ahead_are_taken_from_the_last_seat_backwards():
    game = recycling().rank(0, "pea melon bean").rank(1, "pea melon")
    assert taken(game) == []
    assert taken(game.rank(2, "pea")) == [(2, "pea"), (1, "melon"), (0, "bean")]
    assert (game.hand(1), game.state.burnt, game.asked) == (cards("melon turnip carrot"), cards("2 bean"), {0: "plant"})


def test_a_player_who_would_rather_wait_is_asked_when_their_time_comes():
    game = recycling().passes(0, 1)
    assert required(game) == {2: True}
    assert required(game.rank(2, "bean")) == {1: True}
    with refused("cannot_pass"):
        game.passes(1)


def test_a_ranking_that_has_run_dry_is_asked_for_again():
    game = recycling().rank(1, "pea").rank(2, "pea")
    assert (required(game), game.choices(1).rank.crops) == ({0: False, 1: True}, ("melon", "bean"))


def test_a_ranking_on_its_way_still_counts_when_the_player_before_has_just_picked():
    game = recycling()
    ranking = do.RankPicks(game.prompt_id(1), cards("pea melon"))
    assert taken(game.rank(2, "pea").do(1, ranking))[1] == (1, "melon")


def test_a_ranking_is_its_authors_secret():
    one, other = recycling().rank(0, "pea melon"), recycling().rank(0, "bean")
    assert (one.view(2), one.log) == (other.view(2), other.log)


def test_a_ranking_must_name_a_card_in_the_pile():
    with refused("not_in_burnt_pile"):
        recycling().rank(2, "turnip")


def test_a_pile_of_one_crop_is_handed_out_unasked_while_it_lasts():
    game = recycling("2 bean")
    assert (taken(game), game.asked) == ([(2, "bean"), (1, "bean")], {0: "plant"})
    assert game.happened(h.NoEffect) == [h.NoEffect("recycling_day", h.Reason.BURNT_PILE_EMPTY, 0)]


def test_those_who_will_have_no_choice_are_not_asked():
    assert required(recycling("pea bean")) == {2: True}


def test_an_empty_pile_is_no_event():
    assert recycling("").happened(h.NoEffect) == [h.NoEffect("recycling_day", h.Reason.BURNT_PILE_EMPTY)]
