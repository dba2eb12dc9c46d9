import pytest

from games.rules.jaliz import RULES
from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from games.rules.jaliz.fields import Clearance, Contents, Placement
from tests.rules.jaliz.build import fields, playing, refused, terms


def market(**position):
    return playing(3, **{"market": "melon bean", "hands": {1: "2 pea", 2: "pea"}, **position})


def test_a_call_asks_the_others_and_stops_the_callers_clock():
    game = market().call()
    assert game.asked == {1: "offers", 2: "offers"}
    prompt = game.prompts[1]
    assert (prompt.required, prompt.window, prompt.notice, prompt.people_first) == (False, True, "offers", False)


def test_the_turn_comes_back_as_a_new_prompt_when_all_have_offered_or_passed():
    game = market()
    before = game.prompt_id(0)
    assert game.call().offer(1, "melon").asked == {2: "offers"}
    assert game.passes(2).asked == {0: "market"}
    assert game.prompt_id(0) != before
    with refused("already_called"):
        game.call()


def test_a_seat_with_a_standing_offer_has_answered_unless_it_is_asked():
    assert market().offer(1, "melon").call().asked == {2: "offers"}
    assert set(market().offer(1, "melon").call(terms("bean", to=1)).asked) == {1, 2}
    assert market().offer(1, "melon").offer(2, "bean").call().asked == {0: "market"}


def test_the_caller_may_accept_keep_or_close_while_the_window_is_open():
    assert market().call().offer(1, "melon").accept().asked == {2: "offers"}
    assert market().call().keep().asked == {1: "plant"}
    game = market().call(fallback=True).do(0, do.CloseWindow(1))
    assert game.asked == {0: "market"}
    with refused("window_closed"):
        game.do(0, do.CloseWindow(1))


def test_the_first_to_accept_an_ask_completes_the_deal():
    game = market().call(terms("melon", "pea")).accept_ask(2)
    assert (game.fields(0), game.fields(2), game.hand(2)) == (fields("pea", ""), fields("melon", ""), ())
    with refused("ask_gone"):
        game.do(1, do.AcceptAsk(1, (Placement("melon", 0),)))
    assert game.hand(1) == ("pea", "pea")


def test_a_seat_is_waited_for_until_no_ask_is_left_for_it():
    game = market().call(terms("melon"), terms("bean")).accept_ask(1)
    assert set(game.asked) == {1, 2}
    assert set(game.do(1, do.RefuseAsk(2)).asked) == {2}


def test_an_ask_to_one_player_is_for_nobody_else():
    with refused("ask_not_for_you"):
        market().call(terms("melon", to=1)).accept_ask(2)


def test_an_ask_is_checked_against_a_hand_only_when_it_is_accepted():
    game = market().call(terms("melon", "turnip", to=1))
    assert game.asked[1] == "offers"
    assert game.choices(1).bid.asks[0].why_not == "not_in_hand"
    with refused("not_in_hand"):
        game.accept_ask(1)


def test_a_gift_can_be_refused_and_then_the_seller_plants_it():
    game = market().call(terms("melon", to=1)).do(1, do.RefuseAsk(1)).passes(2)
    assert [refusal.seat for refusal in game.happened(h.AskRefused)] == [1]
    assert game.keep().fields(0) == fields("melon", "bean")


def test_a_pass_refuses_an_ask_to_that_seat_but_leaves_one_to_everybody_open():
    game = market().call(terms("melon", to=1), terms("bean")).passes(1)
    assert [ask.id for ask in game.market.asks] == [2]
    assert game.accept_ask(1).fields(1) == fields("bean", "")


def test_a_price_harvests_only_a_field_that_the_seller_allowed():
    full = {0: ["2 turnip", "5 tomato"]}
    with refused("no_room_for_price"):
        market(fields=full).call(terms("melon", "pea"))
    ask = terms("melon", "pea", may_harvest=(Clearance(1, Contents("tomato", 5)),))
    game = market(fields=full).call(ask).accept_ask(1)
    assert (game.fields(0), game.farm(0).coins) == (fields("2 turnip", "pea"), 2)


def test_an_ask_lapses_when_its_price_no_longer_has_room():
    game = market(fields={0: ["2 turnip"]}).call(terms("melon", "pea"), terms("bean", "carrot")).accept_ask(1)
    assert [lapsed.reason for lapsed in game.happened(h.AskLapsed)] == ["fields_changed"]


def test_an_ask_can_want_and_add_tokens():
    game = market().call(terms("melon", tokens=(1,), seller_tokens=(0,)))
    assert game.choices(2).bid.asks == ()
    game.accept_ask(1)
    assert (game.farm(0).tokens, game.farm(1).tokens) == ((1,), (0,))


@pytest.mark.parametrize(
    ("asks", "code"),
    [
        ([terms("melon", f"{count} pea") for count in range(5)], "too_many_asks"),
        ([terms("melon", to=0)], "no_such_seat"),
        ([terms("melon", to=3)], "no_such_seat"),
        ([terms("pea")], "not_on_market"),
        ([terms("melon", "cucumber")], "crop_not_in_play"),
        ([terms("melon", "9 bean")], "price_too_high"),
        ([terms("melon", to=1, tokens=(2,))], "token_not_theirs"),
        ([terms("melon", may_harvest=(Clearance(0, Contents("pea", 1)),))], "field_changed"),
    ],
)
def test_each_way_that_an_ask_can_be_wrong_has_its_own_refusal(asks, code):
    with refused(code):
        market().call(*asks)


def test_a_fallback_ends_the_turn_without_a_second_visit():
    game = market().call(terms("melon", "turnip"), fallback=True).passes(1, 2)
    assert (game.fields(0), game.asked) == (fields("melon", "bean"), {1: "plant"})
    assert {planted.source for planted in game.happened(h.Planted)} == {"fallback"}


def test_a_fallback_plants_only_what_nobody_took():
    game = market().call(terms("melon"), fallback=True).accept_ask(2).passes(1)
    assert (game.fields(0), game.asked) == (fields("", "bean"), {1: "plant"})


def test_a_fallback_for_two_like_cards_keeps_its_harvest_when_one_is_taken():
    game = market(market="2 melon", fields={0: ["6 tomato", "2 turnip"]}).call(terms("melon"), fallback=True)
    assert game.accept_ask(2).passes(1).fields(0) == fields("melon", "2 turnip")


def test_a_fallback_must_cover_every_card():
    with refused("fallback_incomplete"):
        market().call(fallback=(Placement("melon", 0),))


def test_the_turn_returns_if_an_offer_has_come_in_since_the_call():
    game = market().call(fallback=True).offer(1, "melon", pay="pea").passes(2)
    assert (game.asked, game.log[-1]) == ({0: "market"}, h.FallbackDropped(0, h.Setback.OFFER_CAME))


def test_a_fallback_is_the_sellers_secret():
    game = market().call(fallback=True)
    assert [game.view(viewer).fallback is None for viewer in (0, 1, None)] == [False, True, True]
    dropped = game.offer(1, "melon").passes(2).log[-1]
    assert [RULES.told(dropped, viewer) for viewer in (0, 1, None)] == [dropped, None, None]


@pytest.mark.parametrize(("to", "awaited"), [([2], [2]), ([2, None], [1, 2]), ([], [1, 2])])
def test_a_call_can_wait_for_those_alone_who_have_an_ask(to, awaited):
    game = market()
    game.do(0, do.CallForOffers(game.market.id, tuple(terms("melon", to=seat) for seat in to), asked_only=True))
    assert list(game.asked) == awaited


@pytest.mark.parametrize(("to", "first"), [(2, False), (None, True)])
def test_people_answer_before_bots_only_where_an_ask_is_open_to_anybody(to, first):
    assert market().call(terms("melon", to=to)).prompts[2].people_first == first
