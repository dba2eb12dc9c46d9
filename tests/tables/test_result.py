from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from threading import Barrier

import pytest
from django.db import connections
from django.test import Client
from django.utils import translation

from games.boards.contract import Reader
from games.bots.contract import Level
from games.lobby import rematch, waiting_room
from games.management import due_work
from games.models import Block, Status, Table
from games.tables import starting
from games.tables.history import replay
from games.tables.results import score_history
from games.tables.results.chart import chart
from tests import make
from tests.tables.test_table import signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

SHORT = {"rounds": 1, "board": 4}


def play_again(client, table):
    return client.post(f"{table.get_absolute_url()}rematch/", follow=True)


def test_the_scores_by_round_follow_the_scorecard_and_are_stored_by_a_worker_not_a_page(monkeypatch):
    table = make.play_out(make.running(options={"rounds": 3, "board": 4}, public=True))
    assert "After round 3" in Client().get(table.get_absolute_url()).text
    assert not make.fresh(table).race
    due_work.process_all_due()
    assert make.fresh(table).due_at is None
    monkeypatch.delattr(replay, "states")
    laps, scorecard = score_history.scores_by_round(make.fresh(table)), table.read_state().scorecard
    for seat in (0, 1):
        assert [lap.totals[seat] for lap in laps] == list(accumulate(row.scores[seat] for row in scorecard))
    assert laps[-1].move == table.last_move


@pytest.mark.parametrize("totals", [(0, 0), (-7, -3), (-12, 31), (1, 1000)])
def test_the_chart_holds_every_score_and_runs_the_way_that_its_reader_reads(totals):
    laps, reader = [score_history.RoundScore(1, 9, totals)], Reader(None, ("a", "b"))
    for language, ends in (("en", ("0%", "100%")), ("fa", ("100%", "0%"))):
        with translation.override(language):
            drawn = chart(laps, reader, {})
        for series, total in zip(drawn["series"], totals, strict=True):
            ((start, end),) = series.strokes
            lowest, highest = drawn["scores"][0][1], drawn["scores"][-1][1]
            assert lowest <= total <= highest
            assert (start.x, end.x) == ends
            assert float(end.y[:-1]) == pytest.approx(100 * (highest - total) / (highest - lowest), abs=0.1)


def test_a_rematch_keeps_the_terms_and_bots_and_a_second_click_joins_it():
    host, other = make.player(), make.player()
    table = make.open_table("golf", host, 3, options=SHORT, bots=[Level.EASY], title="Fridays", pace_hours=48)
    waiting_room.join(table.pk, other, link=table.link)
    starting.start(table.pk, host)
    make.play_out(table)
    play_again(signed_in(other), table)
    again = make.fresh(table).rematch
    assert (again.title, again.pace_hours, again.options, again.size) == ("Fridays", 48, table.options, 3)
    assert again.seed != table.seed
    assert [invitation.user for invitation in again.invitations.all()] == [host]
    assert "offers a rematch" in signed_in(host).get(table.get_absolute_url()).text
    for user in (host, host, other):
        assert play_again(signed_in(user), table).redirect_chain == [(again.get_absolute_url(), 303)]
    assert {seat.user or seat.level for seat in make.seats(again)} == {other, "easy", host}
    assert make.fresh(again).status == Status.RUNNING
    assert Table.objects.count() == 2


def test_a_guest_s_rematch_against_bots_starts_at_once():
    guest = make.player(is_guest=True)
    table = make.play_out(make.open_table("golf", guest, 2, options=SHORT, bots=[Level.EASY]))
    play_again(signed_in(guest), table)
    assert make.fresh(table).rematch.status == Status.RUNNING


def test_a_rematch_respects_blocks_and_can_be_asked_anew_once_cancelled():
    table = make.play_out(make.running(options=SHORT))
    host, other = make.users(table)
    Block.objects.create(by=other, user=host)
    first = rematch.ask(table.pk, host)
    assert not first.invitations.exists()
    assert "offers a rematch" not in signed_in(other).get(table.get_absolute_url()).text
    assert "You cannot join this table." in play_again(signed_in(other), table).text
    waiting_room.cancel(first.pk, host)
    assert rematch.ask(table.pk, host) != first


def test_no_rematch_comes_of_a_running_game_or_a_spectator():
    table = make.running(options=SHORT, public=True)
    assert "not over yet" in play_again(signed_in(make.users(table)[0]), table).text
    assert "You have no seat" in play_again(signed_in(make.player()), make.play_out(table)).text
    assert Table.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_players_who_click_at_the_same_instant_get_one_rematch():
    table = make.play_out(make.running(people=3, options=SHORT))
    clickers, together = make.users(table) * 2, Barrier(6)

    def click(user):
        together.wait()
        try:
            return rematch.ask(table.pk, user).pk
        finally:
            connections.close_all()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(click, clickers)) == {make.fresh(table).rematch_id}
    assert (Table.objects.count(), table.rematch.seats.count()) == (2, 3)
