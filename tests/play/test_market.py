"""What the site does for Jaliz's market: flags, bots that nobody waits for, and orders that act when changed."""

import pytest

from games.history import replay
from games.lobby import rematch
from games.models import Origin, Seat, Table
from games.play import moves
from games.rules.codec import to_json
from games.rules.jaliz import RULES, Options
from games.rules.jaliz import actions as do
from games.workers import steps
from tests import tables
from tests.rules.jaliz.build import HAGGLING, playing, terms

pytestmark = pytest.mark.django_db


def with_bots(game, bots):
    """A table in the built state, where these seats are bots' and the others people's."""
    table = tables.seated(game.state)
    Seat.objects.filter(table=table, number__in=bots).update(user=None, level="normal", control="bot")
    return tables.put(table, game.state), tables.users(table)


def old_table():
    """A running table as a release without the flag left it."""
    table = tables.running("jaliz", 3)
    Table.objects.filter(pk=table.pk).update(options='{"advanced":false,"tokens":true}')
    return tables.put(table, RULES.start(Options(), 3, bytes.fromhex(table.seed)).state)


def test_a_new_table_has_the_newest_flags():
    table = tables.running("jaliz", 3)
    assert table.read_options().haggling and table.read_state().options.haggling


def test_a_running_game_takes_the_new_market_by_a_logged_action_when_its_turn_ends():
    table = tables.play_until(old_table(), lambda table: table.read_state().market)
    assert not table.read_state().options.haggling
    tables.play_until(table, lambda table: table.read_state().turn == 2)
    last = table.moves.latest("number")
    assert (last.origin, last.action) == (Origin.TABLE, to_json(do.AdoptRules(("haggling",))))
    assert table.read_state().options.haggling and not table.read_options().haggling
    assert replay.matches_snapshot(table)


@pytest.mark.slow
def test_the_rematch_of_an_old_game_has_the_newest_flags():
    table = tables.play_out(old_table())
    assert rematch.ask(table.pk, table.host).read_options().haggling


def test_bots_still_answer_when_the_seller_stops_waiting():
    game = playing(3, market="melon bean", fields={2: ["4 melon"]}, hands={2: "pea"}, options=HAGGLING)
    table, (seller, *_others) = with_bots(game, [2])
    tables.act(table, seller, do.CallForOffers(1, (terms("melon", "pea"),)))
    steps.process_all_due()
    assert tables.fresh(table).read_state().market.cards == ("melon", "bean"), "the person has the first chance"
    tables.act(table, seller, do.CloseWindow(1))
    steps.process_all_due()
    assert tables.fresh(table).read_state().market.cards == ("bean",)


def test_a_bot_answers_an_offer_that_nobody_waits_for():
    table, (seller, *_others) = with_bots(playing(3, market="melon bean", options=HAGGLING), [1, 2])
    tables.act(table, seller, do.MakeAsk(1, terms("melon", "3 pea", to=1)))
    steps.process_all_due()
    assert tables.fresh(table).read_state().market.asks == ()
    assert (list(tables.prompts(table)), table.bot_due_at) == ([0], None)


def test_a_bot_waits_for_the_only_person_when_they_have_an_empty_field():
    game = playing(3, market="melon bean", fields={0: ["melon", "bean"]}, options=HAGGLING)
    table, _users = with_bots(game, [0, 2])
    steps.process_all_due()
    assert {actor: prompt.kind for actor, prompt in tables.prompts(table).items()} == {1: "offers"}


def test_changing_an_order_makes_and_withdraws_its_offer_and_otherwise_shows_nothing():
    table = tables.seated(playing(3, market="melon bean", options=HAGGLING).state)
    buyer, before = tables.users(table)[1], (table.version, table.active_at)
    moves.set_orders(table.pk, buyer, lambda game, orders, view: orders.wanting("pea", 1))
    assert (tables.fresh(table).version, table.active_at) == before
    moves.set_orders(table.pk, buyer, lambda game, orders, view: orders.wanting("melon", 1))
    assert [offer.cards for offer in tables.fresh(table).read_state().market.offers] == [("melon",)]
    moves.set_orders(table.pk, buyer, lambda game, orders, view: orders.wanting("melon", 0))
    assert tables.fresh(table).read_state().market.offers == ()
