"""Bots in a market with `Options.haggling`."""

from collections import Counter
from random import Random

import pytest

from games.bots.contract import Level
from games.bots.jaliz import POLICIES
from games.bots.simulation.runner import BotTable, Plan, play_out
from games.rules.jaliz import RULES, Numbers, Options
from games.rules.jaliz import actions as do
from games.rules.jaliz import happenings as h
from tests.rules.jaliz.build import playing, terms
from tests.rules.jaliz.subject import SUBJECT

EASY, NORMAL, STRONG = Level
PERSON = 1


def move(game, level, seat=0, people=(PERSON,)):
    prompt = next(each for each in (*game.prompts.values(), *RULES.bot_prompts(game.state)) if each.actor == seat)
    return POLICIES.decide_among(people, level, game.view(seat), prompt, Random(0))


def market(person_grows, **position):
    grown = {0: ["4 melon", "3 tomato"], PERSON: person_grows}
    return playing(fields=grown, **{"market": "melon tomato"} | position)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("grows", [["2 melon", "bean"], ["bean"]], ids=["the crop", "an empty field"])
def test_a_bot_waits_for_the_only_person_if_they_could_use_a_card(level, grows):
    game = market(grows).offer(PERSON, "melon", provisional=True)
    assert PERSON in game.do(0, move(game, level)).asked


@pytest.mark.parametrize("level", Level)
def test_a_bot_that_wants_its_cards_waits_for_nobody_else(level):
    assert isinstance(move(market(["bean", "onion"]), level), do.Keep)
    assert isinstance(move(market(["bean"]), level, people=(PERSON, 2)), do.Keep)


@pytest.mark.parametrize("level", [NORMAL, STRONG])
def test_a_selling_bot_counters_an_offer_that_falls_short_and_waits_for_the_answer(level):
    game = market(["onion"], market="2 onion", hands={PERSON: "onion bean melon"}).call().passes(2, 3, 4)
    game.offer(PERSON, "2 onion", pay="bean")
    game.do(0, move(game, level))
    (ask,) = game.market.asks
    assert (ask.terms.to, ask.countered.payment, game.asked) == (PERSON, ("bean",), {PERSON: "offers"})


@pytest.mark.parametrize("level", Level)
def test_a_selling_bot_says_no_to_a_person_s_hopeless_offer(level):
    game = market(["2 melon"], hands={PERSON: ""}).offer(PERSON, "melon")
    assert move(game, level) == do.DeclineOffer(1)


@pytest.mark.parametrize("level", Level)
def test_a_waiting_bot_takes_a_person_s_good_offer_at_once(level):
    game = market(["onion"], market="2 onion", hands={PERSON: "melon"}).call().offer(PERSON, "2 onion", pay="melon")
    assert isinstance(move(game, level), do.AcceptOffer)


@pytest.mark.parametrize("level", Level)
def test_a_buying_bot_counters_a_price_that_it_cannot_pay(level):
    game = playing(fields={1: ["4 melon"]}, hands={1: "onion"}, market="melon pea")
    game.do(0, do.MakeAsk(1, terms("melon", "2 bean", to=1)))
    game.do(1, move(game, level, seat=1, people=(0,)))
    assert [(offer.payment, offer.counter) for offer in game.market.offers] == [(("onion",), True)]


class MixedTable(BotTable):
    """Seat 1 is a person who plays at random, also when nobody is waiting for them."""

    def step(self):
        prompts = self.rules.bot_prompts(self.state) + self.rules.waiting_for(self.state)
        bots = [prompt for prompt in prompts if prompt.actor != PERSON]
        if prompts and (not bots or self.rng.random() < 0.4):
            if action := SUBJECT.legal_action(RULES.choices(RULES.view(self.state, PERSON)), self.rng):
                self.act(PERSON, action)
        elif bots:
            seat, view = bots[0].actor, RULES.view(self.state, bots[0].actor)
            self.act(seat, POLICIES.decide_among((PERSON,), self.bots[seat], view, bots[0], self.rng))
        return bool(prompts)


@pytest.mark.slow
@pytest.mark.parametrize("numbers", [Numbers(), Numbers(offers_a_turn=4, open_asks=1, cards_asked=2)])
def test_bots_make_only_legal_moves_whatever_a_person_does(numbers):
    plan, counters = Plan("jaliz", Options(numbers=numbers), (EASY, NORMAL, STRONG, NORMAL), 3), Counter()
    for number in range(4):
        table = MixedTable(plan, number)
        assert play_out(table, plan, number).finished
        for each in table.happenings:
            counters["buying"] += isinstance(each, h.OfferMade) and each.offer.counter and each.offer.buyer != PERSON
            counters["selling"] += isinstance(each, h.AskMade) and bool(each.ask.countered) and each.seller != PERSON
    assert counters["buying"] and counters["selling"]
