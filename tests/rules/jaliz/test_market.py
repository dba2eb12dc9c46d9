import pytest

from games.rules.contract import Deal
from games.rules.jaliz import RULES
from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from games.rules.jaliz.fields import Placement
from tests.rules.jaliz.build import cards, fields, playing, refused


def market(**position):
    return playing(**{"market": "melon bean", "hands": {1: "onion 2 pea"}, **position})


def lapses(game):
    return [(lapsed.offer.id, lapsed.reason) for lapsed in game.happened(h.OfferLapsed)]


def test_a_deal_plants_both_sides_at_once():
    game = market().offer(1, "melon", pay="onion 2 pea").accept()
    assert (game.fields(0), game.fields(1)) == (fields("2 pea", "onion"), fields("melon", ""))
    assert (game.hand(0), game.hand(1), game.market.cards) == (cards("turnip carrot"), (), ("bean",))


def test_one_deal_can_cover_both_cards_and_ends_the_turn():
    game = market().offer(1, "melon bean", pay="pea").accept()
    assert (game.fields(1), game.asked) == (fields("melon", "bean"), {1: "plant"})


def test_both_sides_harvest_first_where_their_plans_say_so():
    game = market(fields={0: ["4 chili", "2 turnip"], 1: ["6 tomato", "carrot"]}).offer(1, "melon", pay="pea")
    assert game.farm(1).coins == 0
    game.accept()
    assert (game.farm(0).coins, game.farm(1).coins) == (3, 4)


def test_a_gift_is_an_offer_with_no_payment_which_an_empty_hand_can_make():
    game = market(hands={2: ""}).offer(2, "bean").accept()
    assert game.happened(h.Traded)[0].gift
    assert game.fields(2) == fields("bean", "")


def test_tokens_go_both_ways_and_that_is_how_one_comes_home():
    game = market(tokens={0: (0, 1), 1: (2,), 2: ()}).offer(1, "melon", tokens=(2,), seller_tokens=(1,)).accept()
    assert (game.farm(0).tokens, game.farm(1).tokens) == ((0, 2), (1,))
    assert RULES.deal(game.happened(h.Traded)[0]) == Deal(0, 1, given=("melon", "token"), paid=("token",))


def test_the_seller_can_keep_one_card_and_go_on_selling():
    game = market().offer(1, "melon").offer(2, "bean").keep("melon")
    assert (lapses(game), game.asked) == ([(1, "cards_gone")], {0: "market"})
    assert game.accept().asked == {1: "plant"}


def test_offers_lapse_when_the_market_closes():
    game = market().offer(1, "melon").keep()
    assert lapses(game) == [(1, "market_closed")]
    with refused("offer_gone"):
        game.do(0, do.AcceptOffer(1))
    with refused("market_closed"):
        game.plant("onion").do(2, do.MakeOffer(1, ("melon",), (Placement("melon", 0),)))


def test_one_card_promised_in_two_offers_is_paid_once():
    game = market(fields={1: ["melon", "bean"]}).offer(1, "melon", pay="onion").offer(1, "bean", pay="onion").accept()
    assert lapses(game) == [(2, "payment_gone")]
    with refused("offer_gone"):
        game.do(0, do.AcceptOffer(2, (Placement("onion", 0),)))


def test_two_offers_stand_when_there_is_a_card_for_each():
    game = market(fields={1: ["melon", "bean"]}).offer(1, "melon", pay="pea").offer(1, "bean", pay="pea")
    assert game.accept().accept().fields(0) == fields("2 pea", "")


def test_an_offer_whose_payment_has_since_been_planted_is_gone():
    game = market().offer(1, "melon", pay="onion").keep().plant("onion")
    with refused("offer_gone"):
        game.do(1, do.AcceptOffer(1, (Placement("onion", 0),)))


def test_an_offer_lapses_when_the_field_that_it_would_harvest_has_been_harvested():
    game = market(fields={1: ["4 chili", "2 turnip"]}).offer(1, "melon").harvest(1, 0)
    assert lapses(game) == [(1, "fields_changed")]


def test_an_offer_stands_when_its_card_still_fits_after_a_harvest():
    game = market(fields={1: ["3 melon"]}).offer(1, "melon").harvest(1, 0).accept()
    assert game.fields(1) == fields("melon", "")


def test_an_offer_lapses_when_another_deal_takes_its_field():
    assert lapses(market().offer(1, "melon").offer(1, "bean").accept()) == [(2, "fields_changed")]


def test_one_token_promised_in_two_offers_is_paid_once():
    game = market().offer(1, "melon", seller_tokens=(0,)).offer(2, "bean", seller_tokens=(0,)).accept()
    assert lapses(game) == [(2, "tokens_gone")]


def test_a_public_reason_for_a_lapse_is_given_before_one_about_a_hand():
    game = market().offer(1, "melon", pay="onion").offer(1, "bean", pay="onion").accept()
    assert lapses(game) == [(2, "fields_changed")]


def test_an_offer_is_replaced_or_withdrawn_but_never_changes_under_the_seller():
    game = market().offer(1, "melon", pay="2 pea").offer(1, "melon", pay="pea", replaces=1)
    with refused("offer_gone"):
        game.do(0, do.AcceptOffer(1, game.plan(0, cards("2 pea"))))
    assert game.do(1, do.WithdrawOffer(2)).market.offers == ()


def test_the_seller_can_decline_an_offer():
    game = market().offer(1, "melon").do(0, do.DeclineOffer(1))
    assert (game.market.offers, len(game.happened(h.OfferDeclined))) == ((), 1)


def test_a_buyer_has_three_open_offers_at_most_and_no_two_alike():
    game = market().offer(1, "melon").offer(1, "bean")
    with refused("same_offer"):
        game.offer(1, "melon")
    game.offer(1, "melon", pay="pea")
    with refused("too_many_offers"):
        game.offer(1, "bean", pay="pea")
    assert len(game.offer(1, "bean", pay="pea", replaces=2).offer(2, "bean").market.offers) == 4


@pytest.mark.parametrize(
    ("seat", "offer", "code"),
    [
        (0, {"wanted": "melon"}, "own_market"),
        (1, {"wanted": ""}, "no_cards_named"),
        (1, {"wanted": "2 melon"}, "not_on_market"),
        (1, {"wanted": "melon", "pay": "2 onion"}, "not_in_hand"),
        (1, {"wanted": "melon", "tokens": (2,)}, "token_not_held"),
        (1, {"wanted": "melon", "tokens": (1, 1)}, "token_not_held"),
        (1, {"wanted": "melon", "seller_tokens": (1,)}, "token_not_theirs"),
        (1, {"wanted": "melon", "plan": (Placement("bean", 0),)}, "plan_mismatch"),
    ],
)
def test_each_way_that_an_offer_can_be_wrong_has_its_own_refusal(seat, offer, code):
    with refused(code):
        market().offer(seat, **offer)


@pytest.mark.parametrize(
    ("seat", "action", "code"),
    [
        (2, do.AcceptOffer(1), "not_your_market"),
        (2, do.DeclineOffer(1), "not_your_market"),
        (2, do.Keep(1, (Placement("melon", 0),)), "not_your_market"),
        (2, do.WithdrawOffer(1), "not_your_offer"),
        (0, do.AcceptOffer(1), "plan_mismatch"),
    ],
)
def test_only_the_seller_deals_and_must_plant_the_payment(seat, action, code):
    with refused(code):
        market().offer(1, "melon", pay="pea").do(seat, action)
