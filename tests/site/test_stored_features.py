"""What release 0.2.0 stored still opens and carries on. stored/0.2.0.json has its table codes, links and secrets."""

import json
from datetime import datetime, timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from games.models import Channel, Delivery, Origin, Rating, Season, Table
from games.rules.jaliz.actions import Pass
from tests import clubs, make
from tests.lobby.joining.steps import code_now
from tests.notices.channels import linked
from tests.people import sign_in, signed_in_as
from tests.services.channels import ChannelServer
from tests.services.site import Site
from tests.site.stored_site import FOLDER, SECRET_KEY

STORED = json.loads((FOLDER / "0.2.0.json").read_text())
pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@pytest.fixture(scope="module")
def migrated_backup(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("stored"), SECRET_KEY=SECRET_KEY)
    site.run("restore", FOLDER / "0.2.0.jsonl.gz")
    return site.run("backup").stdout.strip()


@pytest.fixture(autouse=True)
def _restored(migrated_backup, transactional_db, settings, time_machine, monkeypatch):
    monkeypatch.setenv("SECRET_KEY", SECRET_KEY)
    settings.SECRET_KEY = SECRET_KEY
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    time_machine.move_to(datetime.fromisoformat(STORED["made_at"]) + timedelta(minutes=5))
    call_command("restore", migrated_backup, "--replace", stdout=StringIO())


def table(name):
    return Table.objects.get(code=STORED[name])


def test_haggling_keeps_its_offers_shows_to_every_seat_and_comes_to_an_end(client):
    haggling = table("haggling")
    market = haggling.read_state().market
    assert [offer.cards for offer in market.offers] == [ask.terms.cards for ask in market.asks] == [("pea",)]
    for user in make.users(haggling):
        client.force_login(user)
        assert client.get(haggling.get_absolute_url()).status_code == 200
    make.play_until(haggling, lambda table: table.read_state().turn > market.id, most=30)


def test_a_planting_chosen_ahead_is_made_when_its_turn_comes():
    ahead = table("planting_ahead")
    stored_moves = ahead.last_move
    while ahead.read_state().turn < 8:
        # A deal would change the fields, and so cancel the planting.
        if prompt := make.prompts(ahead).get(1):
            make.act(ahead, make.users(ahead)[1], Pass(prompt.id))
        else:
            make.step(ahead)
    by_orders = ahead.moves.filter(number__gt=stored_moves, actor=1).exclude(origin=Origin.PERSON)
    assert [each["crop"] for each in json.loads(by_orders.latest("number").action)["plan"]] == ["pea", "pea"]


def test_a_season_in_its_second_round_finishes_and_adds_to_the_stored_ratings(client):
    season = Season.objects.get()
    assert sorted(round(rating.mu) for rating in Rating.objects.all()) == [1421, 1421, 1503, 1655]
    client.force_login(clubs.entrants(season)[0])
    assert client.get(season.get_absolute_url()).status_code == 200
    assert clubs.finish_season(season).stage == Season.Stage.FINISHED
    assert [rating.games for rating in Rating.objects.all()] == [3] * 4


def test_every_channel_is_sent_the_turn_that_it_was_owed(settings):
    assert Delivery.objects.exists()
    with ChannelServer() as server:
        linked.set_up(settings, server)
        for channel in Channel.objects.all():
            channel.address = channel.address.replace("http://127.0.0.1:1", server.url)
            channel.save()
        linked.send_all()
    assert len(server.received) == Channel.objects.count() == 7
    assert sum(STORED["minas_turn"].encode() in each.body for each in server.received) == 6, "push is encrypted"


def test_a_newcomers_cookie_and_link_still_sign_them_in(client):
    client.cookies.load(STORED["newcomers_cookies"])
    assert signed_in_as(client).username == "Ava"
    assert client.get(table("newcomers_table").get_absolute_url()).status_code == 200
    phone = Client()
    phone.post(STORED["sign_in_link"])
    assert signed_in_as(phone).username == "Ava"


def test_two_step_sign_in_takes_the_apps_code_and_a_recovery_code():
    for code in (code_now(STORED["two_step_secret"]), STORED["recovery_code"]):
        browser = Client()
        asked = sign_in(browser, "Dara", make.PASSWORD)
        assert signed_in_as(browser) is None
        browser.post(asked.url, {"code": code})
        assert signed_in_as(browser).username == "Dara"


def test_a_token_and_a_mails_link_still_work(client):
    me = client.get("/api/v1/me", headers={"Authorization": f"Bearer {STORED['token']}"})
    assert me.status_code == 200 and "Mina" in me.text
    client.post(STORED["unsubscribe_link"], {"List-Unsubscribe": "One-Click"})
    assert User.objects.get(username="Mina").mail_off
