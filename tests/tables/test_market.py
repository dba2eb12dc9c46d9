"""What the site does for Jaliz's market: flags, bots that nobody waits for, and orders that act when changed."""

import pytest

from games.lobby import rematch
from games.management import due_work
from games.models import Origin, Seat, Table
from games.rules.codec import to_json
from games.rules.jaliz import RULES, Options
from games.rules.jaliz import actions as do
from games.tables import moves
from games.tables.history import replay
from tests import make
from tests.rules.jaliz.build import playing, terms

pytestmark = pytest.mark.django_db


def with_bots(game, bots):
    """A table in the built state, where these seats are bots' and the others people's."""
    table = make.seated(game.state)
    Seat.objects.filter(table=table, number__in=bots).update(user=None, level="normal", control="bot")
    return make.put(table, game.state), make.users(table)


def old_table():
    """A running table as a release without the flag left it."""
    table = make.running("jaliz", 3)
    Table.objects.filter(pk=table.pk).update(options='{"advanced":false,"tokens":true}')
    return make.put(table, RULES.start(Options(), 3, bytes.fromhex(table.seed)).state)


def test_a_new_table_has_the_newest_flags():
    table = make.running("jaliz", 3)
    assert table.read_options().haggling and table.read_state().options.haggling


def test_a_running_game_takes_the_new_market_by_a_logged_action_when_its_turn_ends():
    table = make.play_until(old_table(), lambda table: table.read_state().market)
    assert not table.read_state().options.haggling
    make.play_until(table, lambda table: table.read_state().turn == 2)
    last = table.moves.latest("number")
    assert (last.origin, last.action) == (Origin.TABLE, to_json(do.AdoptRules(("haggling", "lasting_offers"))))
    assert table.read_state().options.haggling and not table.read_options().haggling
    assert replay.matches_snapshot(table)


@pytest.mark.slow
def test_the_rematch_of_an_old_game_has_the_newest_flags():
    table = make.play_out(old_table())
    assert rematch.ask(table.pk, table.host).read_options().haggling


def test_bots_still_answer_when_the_seller_stops_waiting():
    game = playing(3, market="melon bean", fields={2: ["4 melon"]}, hands={2: "pea"})
    table, (seller, *_others) = with_bots(game, [2])
    make.act(table, seller, do.CallForOffers(1, (terms("melon", "pea"),)))
    due_work.process_all_due()
    assert make.fresh(table).read_state().market.cards == ("melon", "bean"), "the person has the first chance"
    make.act(table, seller, do.CloseWindow(1))
    due_work.process_all_due()
    assert make.fresh(table).read_state().market.cards == ("bean",)


def test_a_bot_answers_an_offer_that_nobody_waits_for():
    table, (seller, *_others) = with_bots(playing(3, market="melon bean"), [1, 2])
    make.act(table, seller, do.MakeAsk(1, terms("melon", "3 pea", to=1)))
    due_work.process_all_due()
    assert make.fresh(table).read_state().market.asks == ()
    assert (list(make.prompts(table)), table.bot_due_at) == ([0], None)


def test_a_bot_waits_for_the_only_person_when_they_have_an_empty_field():
    game = playing(3, market="melon bean", fields={0: ["melon", "bean"]})
    table, _users = with_bots(game, [0, 2])
    due_work.process_all_due()
    assert {actor: prompt.kind for actor, prompt in make.prompts(table).items()} == {1: "offers"}


def test_changing_an_order_makes_and_withdraws_its_offer_and_otherwise_shows_nothing():
    table = make.seated(playing(3, market="melon bean").state)
    buyer, before = make.users(table)[1], (table.version, table.active_at)
    moves.set_orders(table.pk, buyer, lambda game, orders, view: orders.wanting("pea", 1))
    assert (make.fresh(table).version, table.active_at) == before
    moves.set_orders(table.pk, buyer, lambda game, orders, view: orders.wanting("melon", 1))
    assert [offer.cards for offer in make.fresh(table).read_state().market.offers] == [("melon",)]
    moves.set_orders(table.pk, buyer, lambda game, orders, view: orders.wanting("melon", 0))
    assert make.fresh(table).read_state().market.offers == ()
