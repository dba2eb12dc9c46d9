"""The faults that play-by-web sites are known for, at a Jaliz table and through its forms."""

import threading

import pytest
from django.db import connection, connections
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Origin
from games.rules.jaliz.actions import AcceptAsk, AcceptOffer, Buy, CallForOffers, Harvest, Keep, Plant
from games.rules.jaliz.public import Item
from tests import make
from tests.boards.jaliz.forms import form_for
from tests.browser.pages import plain
from tests.rules.jaliz.build import cards, playing, terms

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]


class Tab:
    """One open page of one seat. Each has a stamp of its own, as each drawing of the table does."""

    def __init__(self, table, seat):
        self.table, self.client = table, Client()
        self.client.force_login(make.users(table)[seat])
        self.known = f"{table.epoch}.{make.fresh(table).last_move}.{table.chat_version}"

    def send(self, action):
        form = form_for(action) | {"stamp": f"0.{id(self)}"}
        return self.client.post(f"{self.table.get_absolute_url()}move/", form, headers={"X-Known": self.known})


def assert_refused(tab, action, reason):
    before = make.fresh(tab.table).state
    response = tab.send(action)
    assert response.status_code == 409
    assert reason in plain(response.text) and 'id="jaliz"' in response.text
    assert make.fresh(tab.table).state == before


def at_once(*sendings):
    """The statuses of (tab, action) pairs that are sent at the same instant."""
    statuses, together = [], threading.Barrier(len(sendings))

    def send(tab, action):
        together.wait()
        try:
            statuses.append(tab.send(action).status_code)
        finally:
            connections.close_all()

    threads = [threading.Thread(target=send, args=sending) for sending in sendings]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return sorted(statuses)


def acceptance(game, index):
    offer = game.market.offers[index]
    return AcceptOffer(offer.id, game.plan(0, offer.payment))


def test_an_offer_lapses_when_its_payment_has_been_planted_by_another():
    game = playing(hands={1: "onion"}, market="melon bean").offer(1, "melon", "onion")
    game.offer(1, "bean", "onion", plan=game.plan(1, cards("melon bean"))[1:])
    seller = Tab(make.seated(game.state), 0)
    assert seller.send(acceptance(game, 0)).status_code == 200
    assert_refused(seller, acceptance(game, 1), "That offer no longer stands.")
    state = seller.table.read_state()
    assert (state.hands[1], state.farms[0].fields[0].contents.cards) == ((), 1)


def test_an_offer_lapses_when_the_field_that_it_would_harvest_has_been_harvested():
    game = playing(fields={1: ["3 pea", "5 onion"]}, market="melon bean").offer(1, "melon")
    table, (placement,) = make.seated(game.state), game.market.offers[0].plan
    seller = Tab(table, 0)
    assert Tab(table, 1).send(Harvest(placement.field, placement.harvest)).status_code == 200
    assert_refused(seller, acceptance(game, 0), "The fields that it counted on have changed.")


def test_a_harvest_from_an_old_page_does_not_take_what_has_grown_since():
    game = playing(fields={1: ["2 melon"]}, market="melon bean").offer(1, "melon")
    table = make.seated(game.state)
    buyer = Tab(table, 1)
    assert Tab(table, 0).send(acceptance(game, 0)).status_code == 200
    assert_refused(buyer, Harvest(0, game.fields(1)[0].contents), "Field 1 has changed since you saw it")


@pytest.mark.django_db(transaction=True)
def test_of_two_buyers_who_accept_at_the_same_instant_one_gets_the_card():
    game = playing(market="melon bean").call(terms("melon"))
    table, ask = make.seated(game.state), game.market.asks[0]
    sendings = [(Tab(table, seat), AcceptAsk(ask.id, game.plan(seat, ("melon",)))) for seat in (1, 2)]
    assert at_once(*sendings) == [200, 409]
    farms = make.fresh(table).read_state().farms
    assert sum(field.cards for farm in farms for field in farm.fields) == 1


@pytest.mark.django_db(transaction=True)
def test_the_last_fertilizer_is_sold_once():
    game = playing(coins={1: 2, 2: 2})
    game.state.fertilizers = 1
    table = make.seated(game.state)
    assert at_once(*((Tab(table, seat), Buy(Item.FERTILIZER, 0)) for seat in (1, 2))) == [200, 409]
    farms = make.fresh(table).read_state().farms[1:3]
    assert sorted((farm.coins, farm.fields[0].fertilizer) for farm in farms) == [(0, True), (2, False)]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("tabs", "statuses"), [(1, [200, 200]), (2, [200, 409])], ids=["double click", "two tabs"])
def test_the_same_planting_sent_twice_at_once_plants_once(tabs, statuses):
    game = playing(hands={0: "2 melon"})
    table, planting = make.seated(game.state), Plant(game.prompt_id(0), game.plan(0, ("melon",)))
    opened = [Tab(table, 0) for _ in range(tabs)]
    assert at_once((opened[0], planting), (opened[-1], planting)) == statuses
    assert table.moves.filter(origin=Origin.PERSON).count() == 1
    assert make.fresh(table).read_state().hands[0] == ("melon",)


def test_a_keep_from_the_last_turn_does_not_keep_this_turn_s_cards():
    game = playing(3, market="melon bean")
    stale = Keep(game.market.id, game.plan(0, game.market.cards))
    game.keep().play_turn().play_turn().plant("carrot")
    assert_refused(Tab(make.seated(game.state), 0), stale, "That market has closed.")


def test_a_turn_takes_as_many_queries_late_at_a_table_of_seven_as_early_at_one_of_three():
    def queries(people, rounds_played):
        table = make.running("jaliz", people, pace_hours=24)
        make.play_until(table, lambda table: table.read_state().turn > people * rounds_played)
        state = table.read_state()
        game = playing(people, hands={state.active: "melon"}, top="pea bean", active=state.active)
        make.put(table, game.state)
        counts = []
        for build in (
            lambda: Plant(game.prompt_id(state.active), game.plan(state.active, ("melon",))),
            lambda: Keep(game.market.id, game.plan(state.active, game.market.cards)),
        ):
            tab, action = Tab(table, state.active), build()
            with CaptureQueriesContext(connection) as captured:
                assert tab.send(action).status_code == 200
            counts.append(len([query for query in captured if "SAVEPOINT" not in query["sql"]]))
            game.do(state.active, action)
        return counts

    early = queries(3, 0)
    assert early == queries(7, 3)
    assert max(early) <= 12


def test_the_table_says_why_a_bot_has_not_answered_an_ask():
    table = make.running("jaliz", 2, bots=1)
    make.play_until(table, lambda table: table.read_state().market and make.waiting(table))
    [seller], market = make.waiting(table), table.read_state().market
    page = Tab(table, seller.number).client
    assert "Bots answer after" not in page.get(table.get_absolute_url()).text
    make.act(table, seller.user, CallForOffers(market.id, (terms(market.cards[0]),)))
    assert "Bots answer after the people have." in page.get(table.get_absolute_url()).text
