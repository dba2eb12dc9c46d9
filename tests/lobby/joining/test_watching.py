import pytest
from django.test import Client

from games.lobby import rematch, waiting_room
from games.models import Table
from games.tables import chat, starting
from games.tables.records import reading, verifying
from games.tables.seats import resigning
from tests import make
from tests.moderators import browser_of, heard

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("watchers", ["", "players", "link", "anybody"])
def test_who_may_watch_is_apart_from_who_may_sit(client, public, watchers):
    table, stranger = make.open_table(public=public, watchers=watchers), make.player()
    browser_of(stranger).post(f"/t/{table.code}/room/join/")
    assert stranger.seats.exists() == public
    waiting_room.seat_bot(table.pk, table.host, make.Level.EASY)
    starting.start(table.pk, table.host)
    chat.say(table.pk, table.host, "pomegranate")

    level = watchers or ("anybody" if public else "players")
    assert (client.get(table.get_absolute_url()).status_code == 200) == (level != "players")
    assert (table.code in client.get("/tables/watch/").text) == (level == "anybody")
    watcher = browser_of(make.player())
    for path in (f"/t/{table.code}/", f"/t/{table.code}/chat/", f"/report/message/{table.messages.get().pk}/"):
        for headers in ({}, {"X-Known": "0.0.0"}):
            assert "pomegranate" not in watcher.get(path, headers=headers).text


def test_the_host_opens_a_running_game_to_friends_and_closes_it_again(client):
    table = make.running()
    rival, address = next(user for user in make.users(table) if user != table.host), f"/t/{table.code}/watchers/"
    for who, wanted, status in ((rival, "link", 302), (table.host, "link", 200), (table.host, "players", 302)):
        browser_of(who).post(address, {"watchers": wanted})
        assert client.get(table.get_absolute_url()).status_code == status
    assert "Friends can now watch" in heard(rival)
    resigning.resign(table.pk, table.host)
    browser_of(rival).post(address, {"watchers": "link"})
    assert client.get(table.get_absolute_url()).status_code == 200


def test_a_watcher_gets_no_seat_and_not_the_invitation_link():
    table = make.open_table(watchers="link")
    for browser in (Client(), browser_of(make.player())):
        page = browser.get(table.get_absolute_url()).text
        assert table.link not in page and "A seat needs an invitation" in page and 'id="join"' not in page


def test_the_table_form_the_waiting_room_and_a_rematch_carry_both_choices():
    host = make.player()
    form = {"company": "friends", "size": 2, "board": 4, "rounds": 1, "watchers": "link", "full_accounts_only": "on"}
    browser_of(host).post("/new/golf/", form)
    table = Table.objects.get()
    assert (table.watchers, table.full_accounts_only) == ("link", True)
    browser_of(host).post(f"/t/{table.code}/room/audience/", {"watchers": "anybody"})
    waiting_room.seat_bot(table.pk, host, make.Level.EASY)
    starting.start(table.pk, host)
    again = rematch.ask(make.play_out(table).pk, host)
    assert (again.watchers, again.full_accounts_only) == ("anybody", False)


def test_a_finished_game_that_is_opened_to_friends_keeps_a_sound_record(client):
    table = make.play_out(make.running(options={"board": 4, "rounds": 1}))
    browser_of(table.host).post(f"/t/{table.code}/watchers/", {"watchers": "link"})
    assert client.get(f"/t/{table.code}/replay/?move=9999").status_code == 200
    verifying.verify(reading.read(client.get(f"/t/{table.code}/record/").content))
