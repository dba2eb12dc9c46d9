"""The market with `Options.haggling`: counter-offers, waits, and "If nothing better comes"."""

import pytest

from games.rules.codec import codec
from games.rules.contract import TABLE
from games.rules.jaliz import RULES, Numbers, Options, offers
from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from tests.rules.jaliz.build import NEWEST, cards, fields, playing, refused, terms

A, B, C = range(3)


def selling(market, grows=(), **position):
    return playing(3, market=market, fields={A: grows} | position.pop("fields", {}), **position)


def wait(game, *drafts, take=None, keep=True, **how):
    """The seller makes offers and waits, as the page does it."""
    view = game.view(A)
    made = [offers.drafted(view, each.cards, each.price, to=each.to) for each in drafts]
    taken = [place for place, offer in enumerate(game.market.offers) if take and offer.id == take.id]
    return game.do(A, offers.wait(view, made, sale=game.sale(*taken) if keep else None, **how))


def open_now(game):
    return offers.open_offers(game.view(None))


def counter(game, seat, payment):
    view, offer = game.view(seat), open_now(game)[-1]
    return game.do(seat, offers.send(view, offers.drafted(view, offer.cards, cards(payment), to=offer.by), None, offer))


def setbacks(game):
    return [each.reason for each in game.happened(h.FallbackDropped)]


def unawaited(game):
    return [prompt.actor for prompt in RULES.bot_prompts(game.state)]


@pytest.mark.parametrize(("given", "kept"), [("pea", "eggplant"), ("eggplant", "pea")])
def test_the_card_that_is_left_goes_in_the_empty_field(given, kept):
    game = wait(selling("pea eggplant", ["2 bean"]), terms(given)).accept_ask(B).passes(C)
    assert (game.fields(A), game.state.active) == (fields("2 bean", kept), B)


@pytest.mark.parametrize(("taken", "left"), [(0, "bean"), (1, "melon")])
def test_when_one_gift_is_taken_and_one_refused_the_rest_is_planted(taken, left):
    game = selling("melon bean", ["pea", "2 eggplant"])
    wait(game, terms("melon", to=B), terms("bean", to=B), everybody=False).accept_ask(B, taken)
    game.do(B, do.RefuseAsk(game.market.asks[0].id))
    assert (game.fields(A), game.state.active, setbacks(game)) == (fields("pea", left), B, [])


@pytest.mark.parametrize("grows", [(), ("2 bean",), ("2 bean", "4 melon")])
@pytest.mark.parametrize("sold", ["pea", "eggplant"])
def test_the_price_of_an_accepted_offer_does_not_stop_the_turn_from_ending(grows, sold):
    game = selling("pea eggplant", grows, hands={B: "bean"})
    wait(game, terms(sold, "bean", to=B), everybody=False).accept_ask(B)
    assert (game.state.active, setbacks(game)) == (B, [])


def test_the_turn_comes_back_rather_than_cost_more_than_the_preview():
    game = selling("melon pea", ["4 melon"], hands={B: "bean"})
    wait(game, terms("melon", "bean", to=B), everybody=False).accept_ask(B)
    assert (game.asked, setbacks(game)) == ({A: "market"}, [h.Setback.COSTS_MORE])
    assert game.fields(A) == fields("4 melon", "bean")


def test_an_open_offer_that_the_seller_did_not_see_brings_the_turn_back():
    game = selling("pea melon", ["2 bean", "melon"]).offer(B, "pea", pay="carrot").call(fallback=True).passes(C)
    assert (game.asked, len(game.market.offers), setbacks(game)) == ({A: "market"}, 1, [h.Setback.OFFER_CAME])


def test_if_nothing_better_comes_the_chosen_offer_is_taken():
    game = selling("pea melon", ["2 carrot", "melon"]).offer(B, "pea", pay="carrot")
    wait(game, take=open_now(game)[0]).passes(C)
    assert (game.fields(A), game.fields(B), game.state.active) == (fields("3 carrot", "2 melon"), fields("pea", ""), B)


def test_a_chosen_offer_that_is_withdrawn_brings_the_turn_back():
    game = selling("pea melon").offer(B, "pea", pay="carrot")
    wait(game, take=open_now(game)[0]).do(B, offers.withdraw(open_now(game)[0])).passes(C)
    assert (game.market.cards, setbacks(game)) == (("pea", "melon"), [h.Setback.OFFER_GONE])


def test_a_seller_who_saw_an_offer_may_choose_to_keep_the_cards():
    game = wait(selling("pea melon").offer(B, "pea", pay="carrot")).passes(C)
    assert game.fields(A) == fields("pea", "melon")


def test_an_offer_made_in_person_answers_a_wait_and_one_made_by_an_order_does_not():
    game = selling("pea melon").offer(B, "pea").offer(C, "pea", provisional=True)
    assert offers.awaited(game.view(A)) == (C,)
    assert wait(game).asked == {C: "offers"}


def test_stopping_early_leaves_the_offers_open_and_the_bots_asked():
    game = wait(selling("pea melon"), terms("pea")).do(A, do.CloseWindow(1))
    assert (game.asked, unawaited(game)) == ({A: "market"}, [B, C])
    game.do(B, do.Pass(RULES.bot_prompts(game.state)[0].id)).accept_ask(C)
    assert (game.market.cards, unawaited(game)) == (("melon",), [])


def test_an_offer_without_a_wait_leaves_the_seller_s_clock_running():
    game = selling("pea melon")
    before = game.prompts
    game.do(A, do.MakeAsk(1, terms("pea", to=C)))
    assert (game.prompts, unawaited(game)) == (before, [C])


def test_counter_offers_take_each_other_s_place_and_may_raise_or_lower_the_price():
    game = selling("pea melon", hands={B: "3 carrot"}).offer(B, "pea", pay="carrot")
    counter(counter(game, A, "3 carrot"), B, "2 carrot")
    (offer,) = open_now(game)
    assert (offer.by, offer.payment, offer.counter) == (B, cards("2 carrot"), True)
    assert game.accept().fields(A) == fields("2 carrot", "")


def test_countering_an_offer_to_anybody_leaves_it_open_to_the_others():
    game = counter(wait(selling("pea melon"), terms("pea", "bean")), B, "carrot")
    for_them = {seat: [offers.is_for_me(game.view(seat), offer) for offer in open_now(game)] for seat in (A, B, C)}
    assert for_them == {A: [False, True], B: [False, False], C: [True, False]}


def test_the_seller_waits_once_for_everybody_and_once_more_for_a_new_offer():
    game = wait(selling("pea melon"), keep=False).passes(B, C)
    with refused("already_called"):
        wait(game)
    assert wait(game, terms("pea", to=C), keep=False).asked == {C: "offers"}
    with refused("no_more_waits"):
        wait(game.passes(C), terms("pea", to=B))


def test_a_second_wait_during_the_first_keeps_the_prompts_that_are_open():
    game = wait(selling("pea melon"))
    first = game.prompts
    game.offer(B, "pea")
    wait(game, terms("pea", "carrot", to=B), answering=open_now(game)[0])
    assert game.prompts[C] == first[C] and game.prompts[B].id != first[B].id


def test_nobody_is_waited_for_once_the_offer_to_them_has_lapsed():
    game = wait(selling("pea melon"), terms("pea", to=B), terms("pea", to=C), everybody=False).accept_ask(B)
    assert game.state.active == B


def test_withdrawn_offers_count_towards_the_turn_s_limit():
    game = selling("pea melon", options=Options(numbers=Numbers(offers_a_turn=4)))
    for _ in range(4):
        game.offer(B, "pea").do(B, offers.withdraw(open_now(game)[0]))
    with refused("no_more_offers"):
        game.offer(B, "pea")


def test_an_offer_says_what_it_would_do_to_my_fields_and_my_points():
    game = selling("pea melon", fields={B: ["3 melon", "5 bean"]}).do(A, do.MakeAsk(1, terms("pea", to=B, tokens=(B,))))
    effect = offers.effect(game.view(B), open_now(game)[0])
    (harvest,) = effect.outcome.harvests
    game.do(B, offers.accept(game.view(B), open_now(game)[0]))
    assert (effect.points, harvest.coins) == (-1, game.farm(B).coins)
    assert effect.outcome.fields == game.fields(B)


def test_stored_options_without_the_flag_mean_the_old_market():
    game = selling("pea melon", options=codec(RULES).options("{}"), old_rules=True)
    with refused("unknown_action"):
        game.do(A, do.MakeAsk(1, terms("pea")))


def test_a_running_game_takes_the_new_market_between_turns_and_from_the_table_alone():
    game, adoption = selling("pea melon", old_rules=True), do.AdoptRules(("haggling", "lasting_offers"))
    assert RULES.correction(game.state) is None
    with refused("not_between_turns"):
        game.do(TABLE, adoption)
    assert RULES.correction(game.keep().state) == adoption
    with refused("unknown_action"):
        game.do(B, adoption)
    assert game.do(TABLE, adoption).state.options == NEWEST
    assert RULES.correction(game.state) is None
