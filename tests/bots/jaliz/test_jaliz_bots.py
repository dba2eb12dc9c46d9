from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from games.bots.contract import Level
from games.bots.jaliz import POLICIES, forecast
from games.bots.jaliz.hints import Reason
from games.bots.simulation.report import win_share
from games.bots.simulation.runner import BotTable, Plan, play, play_out
from games.rules.contract import TABLE
from games.rules.jaliz import RULES, Options
from games.rules.jaliz import actions as do
from games.rules.jaliz.public import Item, Terms
from tests.rules.jaliz.build import crowded_market, playing, terms, turned

EASY, NORMAL, STRONG = Level
THINKERS = [NORMAL, STRONG]


def move(game, level, seat=0):
    return POLICIES.decide(level, game.view(seat), game.prompts[seat], Random(0))


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_plants_what_raises_a_field(level):
    game = playing(hands={0: "2 melon onion"}, fields={0: ["3 melon", "2 tomato"]})
    assert [step.crop for step in move(game, level).plan] == ["melon", "melon"]


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_buys_the_third_field_early_and_not_in_the_last_round(level):
    assert move(playing(coins={0: 3}), level) == do.Buy(Item.THIRD_FIELD)
    assert isinstance(move(playing(coins={0: 3}, run_outs=2, deck="2 pea"), level), do.Plant)


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_takes_a_good_offer(level):
    game = playing(hands={1: "melon"}, fields={0: ["4 melon", "3 tomato"]}, market="2 onion")
    assert isinstance(move(game.offer(1, "2 onion", pay="melon"), level), do.AcceptOffer)


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("pay", ["", "onion", "onion bean pea"])
def test_a_bot_does_not_sell_what_it_needs_for_rubbish(level, pay):
    game = playing(hands={1: "onion bean pea"}, fields={0: ["4 melon", "3 tomato"]}, market="melon tomato")
    assert not isinstance(move(game.offer(1, "melon", pay=pay), level), do.AcceptOffer)


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_does_not_throw_in_its_token(level):
    game = playing(market="2 onion").offer(1, "onion", pay="carrot", seller_tokens=(0,))
    assert not isinstance(move(game, level), do.AcceptOffer)


@pytest.mark.parametrize(
    "ask",
    [terms("melon", "3 tomato"), terms("melon", to=1, tokens=(1,)), terms("onion")],
    ids=["dear", "token", "weed"],
)
def test_the_strong_bot_refuses_a_lopsided_ask(ask):
    game = playing(hands={1: "3 tomato"}, fields={1: ["4 melon", "3 tomato"]}, market="melon onion").call(ask)
    assert not isinstance(move(game, STRONG, 1), do.AcceptAsk)


def test_the_strong_bot_asks_more_of_a_rival_who_needs_the_card_badly():
    def dearest(rival_grows):
        position = {"hands": {1: "3 pea 3 onion"}, "market": "chili melon"}
        action = move(playing(fields={0: ["2 melon", "3 bean"], 1: [rival_grows]}, **position), STRONG)
        return max((len(ask.price) + 3 * len(ask.tokens) for ask in getattr(action, "asks", ())), default=0)

    assert dearest("3 chili") > dearest("3 onion")


def test_the_strong_bot_counts_cards_before_it_gives_up_a_field():
    def harvested(gone):
        game = playing(hands={0: "onion"}, fields={0: ["2 melon", "2 pumpkin"]}, burnt=f"9 {gone}")
        return move(game, STRONG).plan[0].harvest.crop

    assert (harvested(gone="melon"), harvested(gone="pumpkin")) == ("melon", "pumpkin")


class Milker(BotTable):
    """Seat 0 plays as the normal bot, but names the steepest prices in every market and takes no fair ones."""

    def act(self, actor, action):
        view = self.rules.view(self.state, 0)
        if actor == 0 and view.market and view.market.seller == 0 and not view.market.called:
            card = view.market.cards[:1]
            asks = [Terms(card, to=farm.seat, tokens=farm.tokens[:1]) for farm in view.farms[1:] if farm.tokens]
            asks += [Terms(card, (crop,) * 3) for field in view.fields[:1] if (crop := field.crop)]
            action = do.CallForOffers(view.market.id, tuple(asks))
        super().act(actor, action)


@pytest.mark.slow
def test_strong_bots_cannot_be_milked():
    plan = Plan("jaliz", Options(), (STRONG,) * 4, seed=7)
    leads = []
    for number in range(16):
        table = Milker(plan, number)
        table.bots = (NORMAL, STRONG, STRONG, STRONG)
        mine, *theirs = (score.total for score in play_out(table, plan, number).result.scores)
        leads.append(mine - sum(theirs) / 3)
    assert sum(leads) < 0


@pytest.mark.slow
@pytest.mark.parametrize(("better", "worse"), [(STRONG, NORMAL), (NORMAL, EASY)])
def test_each_level_beats_the_one_below(better, worse):
    plan = Plan("jaliz", Options(), (better, worse, worse, worse), seed=7)
    assert win_share(better, [play(plan, number) for number in range(60)])["low"] > 0.4


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_spares_its_best_field_in_a_drought_and_robs_its_neighbour_s(level):
    assert move(turned("drought", fields={0: ["5 melon", "onion"]}), level).pick.field == 1
    assert move(turned("crow", fields={1: ["onion", "4 chili"]}), level).pick.field == 1


@pytest.mark.parametrize("level", THINKERS)
def test_a_bot_trades_on_shopping_day(level):
    game = turned("shopping_day", hands={0: "pea", 1: "melon"}, fields={0: ["4 melon"], 1: ["2 pea"]})
    game.do(0, move(game, level)).do(1, move(game, level, 1))
    assert (game.hand(0), game.hand(1)) == (("melon",), ("pea",))


def test_a_hint_is_the_strong_bot_s_move_with_a_known_reason():
    table, reasons = BotTable(Plan("jaliz", Options(advanced=True), (STRONG,) * 3, 7), 0), set()
    while prompts := RULES.waiting_for(table.state):
        if prompts[0].actor != TABLE:
            view = RULES.view(table.state, prompts[0].actor)
            hint = POLICIES.hint(view, prompts[0], Random(0))
            action = POLICIES.decide(STRONG, view, prompts[0], Random(0))
            if isinstance(action, do.CallForOffers):
                action = replace(action, asks=action.asks[:1])
            elif isinstance(action, do.AcceptOffer | do.Keep):
                # The hint is the whole sale, which ends the market. The bot's move is its first step.
                if isinstance(action, do.AcceptOffer):
                    assert hint.action.sale.offers[0] == action.offer
                plan = getattr(hint.action, "sale", hint.action).plan
                assert Counter(each.crop for each in action.plan) <= Counter(each.crop for each in plan)
                assert not RULES.apply(table.state, prompts[0].actor, hint.action).state.market
                action = hint.action
            elif any(placement.harvest for placement in getattr(action, "plan", ())):
                assert sorted(each.crop for each in hint.action.plan) == sorted(each.crop for each in action.plan)
                action = replace(action, plan=hint.action.plan)
            assert hint.action == action
            reasons.add(Reason(hint.reason))
        table.step()
    assert {Reason.RAISES_PAY, Reason.ROOM_TO_GROW, Reason.WORTH_ASKING, Reason.GOOD_PAYMENT} <= reasons


@pytest.mark.parametrize("paid", [1, 3, 6])
def test_the_strong_bot_s_work_is_bounded_in_a_market_full_of_offers(monkeypatch, paid):
    game, calls, worth = crowded_market(paid), Counter(), forecast.Forecast.worth
    monkeypatch.setattr(forecast.Forecast, "worth", lambda *given: calls.update(["worth"]) or worth(*given))
    game.do(0, move(game, STRONG))
    assert calls["worth"] < 40_000
