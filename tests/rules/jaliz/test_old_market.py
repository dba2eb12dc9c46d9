"""Where the market without `Options.haggling`, which only stored games have, differs from today's."""

from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from tests.rules.jaliz.build import playing, terms


def market():
    return playing(3, market="melon bean", hands={1: "2 pea", 2: "pea"}, old_rules=True)


def test_a_seat_with_a_standing_offer_is_not_waited_for_once_its_ask_is_gone():
    assert market().offer(1, "melon").call(terms("bean")).accept_ask(2).asked == {0: "market"}


def test_people_answer_before_bots_only_where_an_ask_is_open():
    game = market().call(terms("melon", to=2))
    assert {seat: prompt.people_first for seat, prompt in game.prompts.items()} == {1: False, 2: True}


def test_asks_end_with_the_window_or_when_withdrawn():
    game = market().call(terms("melon"), terms("bean")).do(0, do.WithdrawAsk(1)).passes(1, 2)
    assert [(lapsed.ask.id, lapsed.reason) for lapsed in game.happened(h.AskLapsed)] == [(2, "window_closed")]


def test_an_offer_that_the_caller_had_seen_or_that_is_gone_does_not_stop_the_fallback():
    assert market().offer(1, "melon").call(fallback=True).passes(2).asked == {1: "plant"}
    assert market().call(fallback=True).offer(1, "melon").do(1, do.WithdrawOffer(1)).passes(2).asked == {1: "plant"}


def test_the_turn_returns_if_the_fallbacks_plan_no_longer_holds():
    game = market().call(terms("bean", "pea"), fallback=True).accept_ask(1).passes(2)
    assert (game.asked, game.log[-1]) == ({0: "market"}, h.FallbackDropped(0, h.Setback.FIELDS_CHANGED))
