import pytest

from games.rules.contract import Deal
from games.rules.jaliz import RULES
from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from tests.rules.jaliz.build import cards, fields, refused, turned


def shopping(**hands):
    return turned("shopping_day", 3, hands={0: "pea bean", 1: hands.get("second", "melon"), 2: "2 turnip"})


def test_everybody_is_asked_in_one_window_that_ends_when_all_are_done():
    game = shopping()
    assert [(p.required, p.window, p.notice) for p in game.prompts.values()] == [(False, True, "event")] * 3
    assert game.passes(2, 0, 1).asked == {0: "plant"}
    assert game.happened(h.NoEffect) == [h.NoEffect("shopping_day", h.Reason.NO_SWAPS)]


def test_any_two_players_swap_cards_and_tokens_from_hand_to_hand():
    game = shopping().propose(2, 1, give="2 turnip", want="melon", want_tokens=(1,)).do(1, do.AcceptSwap(1))
    assert (game.hand(1), game.hand(2), game.fields(2)) == (cards("2 turnip"), ("melon",), fields("", ""))
    assert (game.farm(1).tokens, game.farm(2).tokens) == ((), (1, 2))
    assert RULES.deal(game.log[-1]) == Deal(2, 1, given=cards("2 turnip"), paid=("melon", "token"))
    assert game.passes(0, 1, 2).happened(h.NoEffect) == []


def test_a_counter_offer_takes_the_place_of_the_offer():
    game = shopping().propose(0, 1, "bean", "melon").propose(1, 0, "melon", "pea", replaces=1)
    assert game.log[-1].counter
    with refused("swap_gone"):
        game.do(1, do.AcceptSwap(1))
    assert game.do(0, do.AcceptSwap(2)).hand(0) == cards("melon bean")


def test_a_swap_cannot_probe_a_hand():
    has, lacks = (shopping(second=hand).propose(0, 1, "bean", "melon").passes(1) for hand in ("melon", "carrot"))
    assert (has.view(0), has.log) == (lacks.view(0), lacks.log)


def test_what_a_swap_wants_is_checked_when_it_is_accepted():
    game = shopping().propose(0, 1, "bean", "carrot")
    assert game.choices(1).shop.received[0].why_not == "not_in_hand"
    with refused("not_in_hand"):
        game.do(1, do.AcceptSwap(1))


def test_a_swap_stands_when_the_card_that_it_wants_goes_to_somebody_else():
    game = shopping().propose(0, 1, "bean", "melon").propose(2, 1, "turnip", "melon").do(1, do.AcceptSwap(2))
    assert [swap.id for swap in game.view(0).event.swaps] == [1]


@pytest.mark.parametrize(
    ("given", "reason"), [({"give": "pea"}, "payment_gone"), ({"give_tokens": (0,)}, "tokens_gone")]
)
def test_what_is_promised_twice_is_given_once(given, reason):
    game = shopping().propose(0, 1, **given).propose(0, 2, **given).do(2, do.AcceptSwap(2))
    assert [(lapsed.swap.id, lapsed.reason) for lapsed in game.happened(h.SwapLapsed)] == [(1, reason)]


def test_somebody_who_is_done_still_gets_to_answer_an_offer():
    game = shopping()
    first = game.prompt_id(1)
    game.passes(1, 2).propose(0, 1, "pea", "melon").passes(0)
    assert game.asked == {1: "shopping"}
    assert game.prompt_id(1) != first
    assert game.do(1, do.AcceptSwap(1)).asked == {0: "plant"}
    assert (game.hand(1), game.happened(h.NoEffect)) == (("pea",), [])


def test_done_declines_only_the_swaps_that_its_sender_saw():
    game = shopping().propose(0, 1, "pea")
    done = do.Pass(game.prompt_id(1), game.choices(1).shop.newest_swap)
    game.propose(2, 1, "turnip").do(1, done)
    assert ([swap.id for swap in game.view(1).event.swaps], 1 in game.asked) == ([2], True)
    assert 1 not in game.do(1, do.DeclineSwap(2)).asked


def test_haggling_comes_to_an_end():
    game = shopping().passes(0, 1).propose(0, 1, "pea").passes(2)
    for swap in range(1, 10):
        game.propose(swap % 2, 1 - swap % 2, want="pea", replaces=swap)
    with refused("too_many_swaps"):
        game.propose(0, 1, "pea", replaces=10)
    assert game.passes(0).asked == {0: "plant"}


def test_a_swap_is_withdrawn_by_its_author_and_answered_by_its_addressee():
    game = shopping().propose(0, 1, "pea")
    for seat, action in ((2, do.AcceptSwap), (0, do.AcceptSwap), (2, do.DeclineSwap), (1, do.WithdrawSwap)):
        with refused("not_your_swap"):
            game.do(seat, action(1))
    assert game.do(0, do.WithdrawSwap(1)).view(0).event.swaps == ()


@pytest.mark.parametrize(
    ("swap", "code"),
    [
        ({"to": 0, "give": "pea"}, "no_such_seat"),
        ({"to": 1}, "empty_swap"),
        ({"to": 1, "give": "melon"}, "not_in_hand"),
    ],
)
def test_each_way_that_a_swap_can_be_wrong_has_its_own_refusal(swap, code):
    with refused(code):
        shopping().propose(0, **swap)


def test_hands_are_traded_on_no_other_day():
    with refused("not_shopping_day"):
        turned("gardener").propose(0, 1, "carrot")
