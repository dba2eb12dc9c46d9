import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Block, Origin, Table
from games.tables import chat
from games.tables.seats import resigning
from tests import make

pytestmark = pytest.mark.django_db


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def known(table):
    return {"X-Known": f"{make.fresh(table).epoch}.{table.last_move}.{table.chat_version}"}


def draw(table, stamp="0.a"):
    return {"stamp": stamp, "prompt": make.prompts(table)[0].id, "draw": ""}


def post(table, user, deed, form, **headers):
    return signed_in(user).post(f"{table.get_absolute_url()}{deed}/", form, headers=headers)


def test_a_move_without_javascript_comes_back_to_the_table():
    table = make.running()
    response = post(table, make.users(table)[0], "move", draw(table))
    assert (response.status_code, response.url) == (303, table.get_absolute_url())
    assert table.moves.filter(origin=Origin.PERSON).count() == 1


def test_a_move_s_answer_has_the_board_and_only_the_new_lines():
    table = make.running()
    html = post(table, make.users(table)[0], "move", draw(table), **known(table)).text
    assert 'id="board"' in html
    assert "<html" not in html
    assert re.findall(r'<li data-n="(\d+)"', html) == [str(make.fresh(table).last_move)]


def test_a_double_click_makes_one_move_and_a_second_tab_is_told_why_not():
    table = make.running()
    user, form, headers = make.users(table)[0], draw(table), known(table)
    assert [post(table, user, "move", form, **headers).status_code for _ in range(2)] == [200, 200]
    other_tab = post(table, user, "move", {**form, "stamp": "0.b"}, **headers)
    assert other_tab.status_code == 409
    assert 'id="refusal"' in other_tab.text
    assert 'id="board"' in other_tab.text
    assert table.moves.filter(origin=Origin.PERSON).count() == 1


def test_a_move_after_the_sign_in_expired_leads_back_to_the_table(client):
    table = make.running()
    response = client.post(f"{table.get_absolute_url()}move/", draw(table))
    assert response.url.endswith(f"?next={table.get_absolute_url()}")
    assert not table.moves.filter(origin=Origin.PERSON).exists()


def test_a_private_table_looks_like_no_table_at_all(client):
    url, nowhere = make.running().get_absolute_url(), "/t/abcdefghijkmnpqr/"
    stranger = signed_in(make.player())
    for path in ("", "options/", "log/"):
        assert stranger.get(url + path).status_code == stranger.get(nowhere + path).status_code == 404
        assert client.get(url + path).status_code == client.get(nowhere + path).status_code == 302


def test_anybody_can_watch_a_public_table_but_has_nothing_to_press(client):
    table = make.running(public=True)
    html = client.get(table.get_absolute_url()).text
    assert make.users(table)[0].name in html
    assert 'name="stamp"' not in html


def test_the_seed_is_shown_only_once_the_game_is_over():
    table = make.running()
    client, url = signed_in(table.host), f"{table.get_absolute_url()}options/"
    assert table.seed_hash in client.get(url).text
    assert table.seed not in client.get(url).text
    make.play_out(table)
    assert table.seed in client.get(url).text


def test_coming_back_shows_what_happened_since_and_only_once():
    table = make.running()
    client = signed_in(make.users(table)[1])
    client.get(table.get_absolute_url())
    make.play_until(table, lambda table: 1 in make.prompts(table))
    assert 'id="catch-up"' in client.get(table.get_absolute_url()).text
    assert 'id="catch-up"' not in client.get(table.get_absolute_url()).text


def test_a_deadline_is_shown_on_the_reader_s_own_clock(time_machine):
    time_machine.move_to("2027-01-04 12:00Z", tick=False)
    table = make.running(people=[make.player(time_zone="Asia/Tehran") for _ in range(2)], pace_hours=24)
    assert "You have until Tue 5 Jan, 15:30." in signed_in(make.users(table)[0]).get(table.get_absolute_url()).text


def test_an_overdue_move_can_be_asked_for_from_the_page(time_machine):
    table = make.running()
    late, asker = make.seats(table)
    assert "ask-for-move" not in signed_in(asker.user).get(table.get_absolute_url()).text
    time_machine.move_to(timezone.now() + timedelta(days=8))
    assert "ask-for-move" in signed_in(asker.user).get(table.get_absolute_url()).text
    post(table, asker.user, "ask-for-move", {"stamp": "0.a", "seat": "0", "prompt": late.prompt})
    assert "Made at the deadline" in signed_in(late.user).get(table.get_absolute_url()).text


def test_a_player_who_has_resigned_sees_the_table_as_a_spectator():
    table = make.running()
    user = make.users(table)[0]
    resigning.resign(table.pk, user)
    html = signed_in(user).get(table.get_absolute_url()).text
    assert "You have left this game" in html
    assert 'name="stamp"' not in html


def test_chat_stays_text_and_a_blocked_player_s_lines_are_hidden():
    table = make.running()
    first, second = make.users(table)
    chat.say(table.pk, first, "<b>{{ 7|add:7 }}</b>\u202e")
    html = signed_in(second).get(table.get_absolute_url()).text
    assert "<bdi>\u2066&lt;b&gt;{{ 7|add:7 }}&lt;/b&gt;\u2069</bdi>" in html
    Block.objects.create(by=second, user=first)
    assert "7|add" not in signed_in(second).get(table.get_absolute_url()).text


def test_a_refused_line_of_chat_is_not_lost_without_javascript():
    table = make.running()
    response = post(table, table.host, "say", {"stamp": "0.a", "text": "y" * 501})
    assert response.status_code == 409
    assert "y" * 501 in response.text


def test_a_move_takes_as_many_queries_late_at_a_big_table_as_early_at_a_small_one():
    def queries(people, rounds_played):
        table = make.running(people=people, pace_hours=24, options={"rounds": 9})
        rules = table.played.rules
        make.play_until(table, lambda table: rules.round(table.read_state()) > rounds_played)
        (seat,) = make.waiting(table)
        client, prompt = signed_in(seat.user), make.prompts(table)[seat.number].id
        for step in ("draw", "place"):
            form, headers = {"stamp": "0.a", "prompt": prompt, step: "0"}, known(table)
            with CaptureQueriesContext(connection) as captured:
                assert client.post(f"{table.get_absolute_url()}move/", form, headers=headers).status_code == 200
        return len([query for query in captured if "SAVEPOINT" not in query["sql"]])

    assert queries(2, 0) == queries(6, 2) <= 15


@pytest.mark.parametrize("deed", ["give-time", "ask-for-move", "orders"])
def test_a_form_from_before_a_rollback_is_refused(deed):
    table = make.running(pace_hours=24)
    late, other = make.seats(table)
    Table.objects.update(epoch=1)
    response = post(table, other.user, deed, {"stamp": "0.a", "seat": "0", "prompt": late.prompt})
    assert "taken back to an earlier move" in response.text
