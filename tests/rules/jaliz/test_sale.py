"""Selling in one step, now or as a fallback; offers that outlast a counter; and what a wait puts at stake."""

import pytest

from games.rules.jaliz import Options, outlook
from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from games.rules.jaliz.fields import Clearance, Contents
from games.rules.jaliz.public import Sale
from tests.rules.jaliz.build import fields, playing, refused, terms

A, B, C, D = range(4)


def selling(market="pea melon", grows=(), **position):
    return playing(4, market=market, fields={A: grows}, **position)


def wait(game, *asks, take=(), **more):
    return game.do(A, do.CallForOffers(1, asks, seen=game.state.last_id, sale=game.sale(*take), **more))


def setbacks(game):
    return [each.reason for each in game.happened(h.FallbackDropped)]


def at_stake(game, seat=A):
    return [(each.crop, each.cards) for each in outlook.at_stake(game.view(seat))]


def test_a_sale_takes_two_offers_and_ends_the_turn():
    game = selling().offer(B, "pea", pay="carrot").offer(C, "melon").sell(0, 1)
    assert [game.fields(seat) for seat in (A, B, C)] == [fields("carrot", ""), fields("pea", ""), fields("melon", "")]
    assert game.asked == {B: "plant"}


def test_a_kept_card_may_be_planted_before_a_payment_has_its_field_harvested():
    game = selling("carrot turnip", ["2 turnip", "3 bean"], hands={B: "pumpkin"}).offer(B, "carrot", pay="pumpkin")
    assert (game.sell(0).fields(A), game.farm(A).coins) == (fields("pumpkin", "3 bean"), 1)
    assert [each.source for each in game.happened(h.Planted) if each.seat == A] == ["market", "trade"]


def test_a_sale_does_nothing_if_one_of_its_offers_is_gone():
    game = selling().offer(B, "pea").offer(C, "melon")
    sale = game.sale(0, 1)
    game.do(C, do.WithdrawOffer(2))
    with refused("offer_gone"):
        game.do(A, do.Sell(1, sale))
    assert game.market.cards == ("pea", "melon")


@pytest.mark.parametrize("hand", ["carrot", "2 carrot"])
def test_one_buyer_s_offers_of_the_same_crop_clash_whatever_the_hand_holds(hand):
    game = selling(hands={B: hand}, market="2 melon").offer(B, "melon", pay="carrot")
    game.offer(B, "melon", pay="carrot", tokens=(B,))
    with refused("offers_clash"):
        game.sell(0, 1)


def test_a_sale_must_plant_every_card():
    with refused("plan_mismatch"):
        selling().do(A, do.Sell(1, Sale((), ())))


def test_a_fallback_takes_two_offers():
    game = wait(selling().offer(B, "pea", pay="carrot").offer(C, "melon"), take=(0, 1)).passes(D)
    assert ([deal.buyer for deal in game.happened(h.Traded)], game.state.active) == ([B, C], B)


def test_a_fallback_does_not_keep_a_card_whose_taker_has_gone():
    game = wait(selling().offer(B, "pea").offer(C, "melon"), take=(0, 1)).do(C, do.WithdrawOffer(2)).passes(D)
    assert (game.market.cards, setbacks(game)) == (("pea", "melon"), [h.Setback.OFFER_GONE])


def test_a_fallback_drops_the_offer_for_a_card_that_was_sold_for_more():
    game = wait(selling().offer(B, "pea"), terms("pea", "carrot", to=C), take=(0,), asked_only=True).accept_ask(C)
    assert (game.fields(A), game.fields(B), game.state.active) == (fields("carrot", "melon"), fields("", ""), B)


@pytest.mark.parametrize("as_sale", [True, False])
def test_a_fallback_never_burns_more_cards_than_it_previewed(as_sale):
    """The price lengthens the very field that keeping the pea was to harvest."""
    game = selling(grows=["bean", "4 melon"], hands={B: "2 bean"})
    ask = terms("melon", "2 bean", to=B)
    fallback = {"sale": game.sale()} if as_sale else {"fallback": game.sale().plan}
    game.do(A, do.CallForOffers(1, (ask,), asked_only=True, **fallback))
    assert at_stake(game) == [("bean", 1)]
    assert (game.accept_ask(B).fields(A), setbacks(game)) == (fields("3 bean", "4 melon"), [h.Setback.COSTS_MORE])


def test_a_fallback_does_not_harvest_the_price_that_it_has_just_been_paid():
    game = selling("carrot pea", ["2 turnip", "3 bean"], hands={B: "pumpkin"})
    wait(game, terms("carrot", "pumpkin", to=B, may_harvest=(Clearance(0, Contents("turnip", 2)),)), asked_only=True)
    assert "pumpkin" in [field.crop for field in game.accept_ask(B).fields(A)]


def test_an_ask_lapses_rather_than_burn_more_than_when_it_was_made():
    game = selling(grows=["2 turnip", ""], hands={B: "pumpkin"})
    game.do(A, do.MakeAsk(1, terms("pea", "pumpkin", may_harvest=(Clearance(0, Contents("turnip", 2)),))))
    assert game.keep("melon").market.asks == ()


def test_both_the_price_s_harvest_and_the_fallback_s_are_at_stake():
    game = selling("carrot turnip", ["3 bean", "2 turnip"])
    wait(game, terms("carrot", "pumpkin", to=B, may_harvest=(Clearance(0, Contents("bean", 3)),)))
    assert at_stake(game) == [("bean", 3), ("turnip", 3)]


def test_a_countered_offer_stands_when_the_seller_thinks_better_of_it():
    game = selling().offer(B, "pea", pay="carrot").do(A, do.MakeAsk(1, terms("pea", "2 carrot", to=B), replaces=1))
    assert game.do(A, do.WithdrawAsk(2)).accept().fields(A) == fields("carrot", "")


def test_before_the_flag_a_counter_took_the_offer_s_place():
    game = selling(options=Options(haggling=True), old_rules=True).offer(B, "pea", pay="carrot")
    assert game.do(A, do.MakeAsk(1, terms("pea", "2 carrot", to=B), replaces=1)).market.offers == ()


@pytest.mark.parametrize("taken", ["offer", "counter"])
def test_an_offer_and_its_counter_sell_only_one_of_two_like_cards(taken):
    game = selling("2 melon").offer(B, "melon", pay="carrot")
    game.do(A, do.MakeAsk(1, terms("melon", "turnip", to=B), replaces=1))
    game.accept() if taken == "offer" else game.accept_ask(B)
    assert (game.market.cards, game.market.offers, game.market.asks) == (("melon",), (), ())


def test_a_refused_counter_brings_the_turn_back_to_the_offer_that_still_stands():
    game = wait(selling().offer(B, "pea", pay="carrot"), terms("pea", "2 carrot", to=B), replaces=1, asked_only=True)
    assert (game.passes(B).asked, len(game.market.offers)) == ({A: "market"}, 1)


def test_an_offer_by_hand_withdraws_its_owner_s_orders_for_that_crop_alone():
    game = selling().offer(B, "pea", provisional=True).offer(B, "melon", provisional=True).offer(B, "pea", pay="carrot")
    assert [(offer.cards, offer.payment) for offer in game.market.offers] == [(("melon",), ()), (("pea",), ("carrot",))]


def test_refusing_a_gift_withdraws_the_wish_for_it():
    game = wait(selling().offer(B, "pea").offer(B, "melon"), terms("pea", to=B)).passes(B)
    assert [offer.cards for offer in game.market.offers] == [("melon",)]
