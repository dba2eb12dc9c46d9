from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import personal, sign_in_links
from accounts.models import User
from games.lobby import waiting_room
from games.models import Channel, Insider, Table
from games.tables import admission, starting
from tests import make
from tests.lobby.joining.steps import code_now, newcomer_at, with_two_steps
from tests.moderators import text_of
from tests.people import mailed_link, member, sign_in, signed_in_as

pytestmark = pytest.mark.slow


def test_a_guest_who_signs_in_plays_on_and_loses_nothing_when_the_guest_is_erased(client):
    user = member()
    for game in ("golf", "jaliz"):
        client.post(f"/new/{game}/bots/")
    guest = signed_in_as(client)
    assert "2 games have come with you" in text_of(sign_in(client, follow=True))
    personal.erase(guest)
    assert Table.objects.filter(host=user, seats__user=user).count() == 2
    for table in Table.objects.all():
        make.step(make.play_until(table, make.waiting))


def test_the_games_come_only_after_the_code(client):
    user = with_two_steps(member())
    client.post("/new/golf/bots/")
    asked = sign_in(client)
    assert not user.seats.exists()
    client.post(asked.url, {"code": code_now()})
    assert user.seats.count() == 1


@pytest.mark.parametrize("obstacle", [None, "seated", "insider", "blocked", "full", "muted", "shunned"])
def test_a_seat_comes_along_only_where_the_account_could_have_sat(obstacle, monkeypatch):
    user, table = member(), make.open_table()
    client, newcomer = newcomer_at(table)
    match obstacle:
        case "seated":
            waiting_room.join(table.pk, user, link=table.link)
        case "insider":
            Insider.objects.create(table=table, user=user)
        case "blocked":
            table.host.blocks.create(user=user)
        case "shunned":
            table.host.blocks.create(user=newcomer)
        case "full":
            monkeypatch.setattr(admission, "MOST_TABLES", 0)
        case "muted":
            User.objects.filter(pk=newcomer.pk).update(muted_until=timezone.now() + timedelta(days=1))
    starting.start(table.pk, table.host)
    said = text_of(sign_in(client, follow=True))
    assert newcomer.seats.exists() == ("1 game stays behind" in said) == bool(obstacle)
    if not obstacle:
        assert "Ava has signed in, and plays on as Mina." in text_of(client.get(f"/t/{table.code}/log/"))


def test_somebody_elses_sign_in_link_does_not_hand_them_a_newcomers_seat():
    client, newcomer = newcomer_at(make.open_table())
    address = sign_in_links.address(sign_in_links.make(member(), "device"))
    assert "This signs Ava out" in text_of(client.get(address))
    client.post(address)
    assert signed_in_as(client).name == "Mina" and newcomer.seats.exists()


@pytest.mark.parametrize("asked_here", [True, False])
def test_a_newcomer_who_resets_their_old_password_keeps_their_seat_or_is_warned(smtp, asked_here):
    user, (client, newcomer) = member(), newcomer_at(make.open_table())
    Channel.objects.create(user=newcomer, service="telegram")
    (client if asked_here else Client()).post("/accounts/password/reset/", {"email": user.email})
    form = client.get(mailed_link(smtp)).url
    assert ("This signs Ava out" in text_of(client.get(form))) != asked_here
    said = text_of(client.post(form, {"password1": "turnips at dusk"}, follow=True))
    assert signed_in_as(client) == user and not user.channels.exists()
    assert user.seats.exists() == ("link it again" in said) == asked_here
