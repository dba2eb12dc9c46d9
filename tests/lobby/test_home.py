import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.boards import boards
from games.lobby import invitations
from games.lobby.views import home
from games.models import Block, Seat, Table
from games.tables.seats import resigning
from tests.make import open_table, play_out, play_until, player, running, waiting

pytestmark = pytest.mark.django_db


@pytest.fixture
def me(client):
    user = player()
    client.force_login(user)
    return user


def waiting_for(user, **terms):
    table = running(people=[user, player()], **terms)
    return play_until(table, lambda table: [seat.user for seat in waiting(table)] == [user])


def not_waiting_for(user):
    table = running(people=[user, player()])
    return play_until(table, lambda table: user not in [seat.user for seat in waiting(table)])


def listed(page):
    return re.findall(r'id="table-(\w+)"', page.text)


def test_games_that_wait_for_me_come_first_by_deadline_and_are_counted(client, me):
    slow, quick, other = waiting_for(me, pace_hours=72), waiting_for(me, pace_hours=4), not_waiting_for(me)
    page = client.get("/")
    assert listed(page) == [quick.code, slow.code, other.code]
    assert "<title>(2) My games" in page.text
    assert "2 games wait" in page.text
    assert "Due in 4 hours" in page.text


def test_a_row_says_what_is_asked_and_how_the_game_stands(client, me):
    table = waiting_for(me)
    assert re.search(r"Your turn: draw from the deck, or take the \w+\.</span>.*Round 1<", client.get("/").text, re.S)
    play_until(table, lambda table: table.read_state().round == 2 and waiting(table)[0].user != me)
    scores, seat = table.read_state().scorecard[0].scores, me.seats.get().number
    own, theirs = (str(scores[number]).replace("-", "−") for number in (seat, 1 - seat))
    ahead = scores[seat] < scores[1 - seat]
    page = client.get("/").text
    assert (f"Round 2: you lead with {own}," if ahead else f"leads with {theirs}, and you have {own}.") in page
    assert "Your turn" not in page


def test_a_table_whose_state_is_broken_is_still_listed(client, me):
    table = waiting_for(me)
    Table.objects.update(state="{}")
    assert listed(client.get("/")) == [table.code]


def test_a_table_with_no_clock_shows_no_deadline(client, me):
    waiting_for(me)
    assert "Waiting since" in client.get("/").text


def test_a_deadline_is_in_my_time_zone(client, me, time_machine):
    time_machine.move_to("2026-05-01T12:00Z", tick=False)
    me.time_zone = "Asia/Tehran"
    me.save()
    client.force_login(me)
    waiting_for(me, pace_hours=24)
    assert "Sat 2 May, 15:30" in client.get("/").text


def test_finished_games_stay_and_resigned_ones_go(client, me):
    finished = play_out(running(people=[me], bots=1, options={"rounds": 1, "board": 4}))
    resigning.resign(running(people=[me, player()]).pk, me)
    assert listed(client.get("/")) == [finished.code]


def test_strangers_see_public_tables_only(client):
    open_table(), running()
    unstarted, started = open_table(public=True), running(public=True)
    assert listed(client.get("/")) == [unstarted.code, started.code]


def test_tables_with_somebody_blocked_are_not_offered(client, me):
    Block.objects.create(by=open_table(public=True).host, user=me)
    Block.objects.create(by=me, user=open_table(public=True).host)
    assert listed(client.get("/")) == []


def test_paging_reaches_every_open_table_once(client, monkeypatch):
    monkeypatch.setattr(home, "ON_A_PAGE", 2)
    codes, seen, query = [open_table(public=True).code for _ in range(5)], [], ""
    while query is not None and len(seen) <= len(codes):
        page = client.get(reverse("open_tables") + query)
        seen += listed(page)
        query = (older := re.search(r'href="(\?before=\d+)', page.text)) and older[1]
    assert seen == codes[::-1]


def test_markup_in_a_title_stays_text(client):
    table = open_table(public=True, title="<i>{{ 7|add:7 }}")
    for address in ("/", table.get_absolute_url()):
        assert "&lt;i&gt;{{ 7|add:7 }}" in client.get(address).text


def fill(me):
    waiting_for(me), open_table(host=me), open_table(public=True), running(public=True)
    invited = open_table()
    invitations.invite(invited.pk, invited.host, me)


def queries_for_home(client):
    with CaptureQueriesContext(connection) as queries:
        client.get("/")
    return [query["sql"] for query in queries]


def test_more_tables_take_no_more_queries(client, me):
    fill(me)
    few = len(queries_for_home(client))
    fill(me), fill(me)
    assert len(queries_for_home(client)) == few


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL rightly scans tables this small")
def test_no_query_of_the_first_page_walks_other_peoples_tables(client, me):
    fill(me)
    for sql in queries_for_home(client):
        with connection.cursor() as cursor:
            plan = [row[3] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}")]
        assert not [step for step in plan if step.startswith("SCAN")], sql
        if any("(status=?" in step for step in plan):
            assert len(plan) == 1 and "status=? AND public=?" in plan[0], sql


def test_the_lists_are_sent_again_only_when_they_have_changed(client, me):
    address = reverse("my_games") + re.search(r"\?shown=\w+", client.get("/").text)[0]
    assert client.get(address, headers={"HX-Request": "true"}).status_code == 204
    waiting_for(me)
    assert "1 game waits" in client.get(address, headers={"HX-Request": "true"}).text


def test_a_skipped_game_comes_round_again_after_the_others(client, me):
    first, second = waiting_for(me, pace_hours=4), waiting_for(me, pace_hours=72)
    assert client.get(reverse("next_table")).url == first.get_absolute_url()
    assert client.post(reverse("skip_table", args=[first.code])).url == second.get_absolute_url()
    assert client.get(reverse("next_table")).url == second.get_absolute_url()
    assert client.post(reverse("skip_table", args=[second.code])).url == first.get_absolute_url()


def test_with_nothing_waiting_next_leads_home(client, me):
    assert "No game is waiting for you." in client.get(reverse("next_table"), follow=True).text


def test_a_holiday_typed_in_persian_digits_moves_my_deadline_until_i_come_home(client, me):
    waiting_for(me, pace_hours=24)
    seat = Seat.objects.filter(user=me)
    before = seat.get().deadline
    assert "On holiday until" in client.post(reverse("holiday"), {"days": "۵"}, follow=True).text
    assert abs(seat.get().deadline - before - timedelta(days=5)) < timedelta(minutes=1)
    client.post(reverse("end_holiday"))
    assert abs(seat.get().deadline - before) < timedelta(minutes=1)


@pytest.mark.parametrize("days", ["31", "0", "", "9" * 18, "soon"])
def test_a_holiday_that_cannot_be_had_is_refused(client, me, days):
    assert client.post(reverse("holiday"), {"days": days}).status_code == 400
    assert not me.holidays.exists()


def test_automatic_holidays_can_be_switched_on_and_off(client, me):
    for fields in ({"automatic": "on"}, {}):
        client.post(reverse("automatic_holiday"), fields)
        me.refresh_from_db()
        assert me.auto_holiday is bool(fields)


@pytest.mark.parametrize("game", boards())
def test_anybody_can_read_the_rules(client, game):
    assert reverse("rules", args=[game]) in client.get(reverse("rules_index")).text
    assert "<h2" in client.get(reverse("rules", args=[game])).text


def test_error_pages_are_the_sites_own(client, monkeypatch):
    assert "Nothing grows here" in client.get("/rules/chess/").text
    assert "gone stale" in Client(enforce_csrf_checks=True).post(reverse("quick_game", args=["golf"])).text
    monkeypatch.setattr(home, "on_offer", lambda: 1 / 0)
    assert "is saved. Try again" in Client(raise_request_exception=False).get("/").text
