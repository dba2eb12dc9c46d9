import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import names, personal, sign_in_links
from accounts.models import User
from games.lobby import invitations
from games.models import CardViewer, Channel, Table
from games.tables import admission, starting
from tests import make
from tests.clubs import club_of
from tests.lobby.joining.steps import code_now, newcomer_at, with_two_steps
from tests.moderators import browser_of, heard, text_of
from tests.people import mailed_link, member, sign_in, signed_in_as

pytestmark = pytest.mark.slow


def test_a_guest_who_signs_in_plays_on_and_leaves_no_guest_behind(client):
    user = member()
    for game in ("golf", "jaliz"):
        client.post(f"/new/{game}/bots/")
    assert "2 games have come with you" in text_of(sign_in(client, follow=True))
    assert not User.objects.filter(is_guest=True).exists()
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


def merge(client, answer="merge"):
    return text_of(client.post(sign_in(client).url, {"answer": answer}, follow=True))


def test_all_that_was_a_newcomers_comes_along_and_no_ghost_stays(smtp):
    user, table, invited_to = member(email=""), make.open_table(), make.open_table()
    user.emailaddress_set.all().delete()
    client, newcomer = newcomer_at(table)
    (tablet := Client(headers={"Accept": "text/html"})).force_login(newcomer)
    client.post("/accounts/email/", {"email": "ava@example.com"})
    client.post(mailed_link(smtp, "ava@example.com"))
    club = club_of(make.player(), [newcomer])
    invitations.invite(invited_to.pk, invited_to.host, newcomer)
    invited_to.host.blocks.create(user=newcomer)
    User.objects.filter(pk=newcomer.pk).update(muted_until=timezone.now() + timedelta(days=1))
    starting.start(table.pk, table.host)

    assert "1 game has come with you" in merge(client)
    user.refresh_from_db()
    assert user in make.users(table) and admission.is_member(club.pk, user.pk) and user.invitations.exists()
    assert user.is_muted and user.blocked_by.exists() and (user.email, user.gets_mail) == ("ava@example.com", True)
    assert "Ava is now called Mina." in text_of(client.get(f"/t/{table.code}/log/"))
    assert names.checked("Ava") == "Ava"
    page = tablet.get(table.get_absolute_url(), follow=True)
    assert "have moved to the account of Mina" in text_of(page) and 'value="Mina"' in page.text

    personal.erase(user)
    host = browser_of(table.host)
    assert "Ava" not in text_of(host.get(f"/t/{table.code}/log/")) + text_of(host.get("/notices/"))


@pytest.mark.parametrize("has_started", [False, True])
def test_a_spare_seat_is_named_first_and_then_freed_or_handed_on(has_started):
    table = make.open_table(host=(user := member()))
    client, _newcomer = newcomer_at(table)
    if has_started:
        starting.start(table.pk, user)
    assert "Mina already sits there" in text_of(sign_in(client, follow=True))
    client.post("/accounts/login/merge/", {"answer": "merge"})
    if has_started:
        link = re.search(r"/seat/\w+/", client.get(f"/t/{table.code}/mend/").text)[0]
        Client().post(link, {"name": "Bea"})
    assert {seat.name for seat in make.seats(table)} == ({"Mina", "Bea"} if has_started else {"Mina"})


def test_a_seat_does_not_come_to_an_account_that_has_seen_the_other_hands():
    user, table = member(), make.open_table()
    client, _newcomer = newcomer_at(table)
    starting.start(table.pk, table.host)
    CardViewer.objects.create(table=table, user=user)
    merge(client)
    assert not user.seats.exists() and table.seats.filter(control="resigned").exists()


@pytest.mark.parametrize(("answer", "now_signed_in"), [("switch", "Mina"), ("stay", "Ava")])
def test_on_a_shared_phone_a_newcomer_keeps_what_is_theirs(answer, now_signed_in):
    _user, (client, newcomer) = member(), newcomer_at(make.open_table())
    merge(client, answer)
    assert signed_in_as(client).name == now_signed_in and newcomer.seats.exists()


@pytest.mark.parametrize("by", ["password", "link"])
def test_a_newcomers_chat_becomes_a_key_to_the_account_only_with_its_password(settings, by):
    settings.CHAT_BOTS, settings.CHANNELS = {"telegram": {}}, ["telegram"]
    user, (client, newcomer) = member(), newcomer_at(make.open_table())
    Channel.objects.create(user=newcomer, service="telegram", label="@ava")
    link = sign_in_links.address(sign_in_links.make(user, "device"))
    asked = sign_in(client, follow=True) if by == "password" else client.post(link, follow=True)
    assert "Are Ava and Mina both you?" in text_of(asked) and not user.seats.exists()
    said = text_of(client.post("/accounts/login/merge/", {"answer": "merge"}, follow=True))
    assert user.channels.exists() == ("@ava" in asked.text) == ("link it again" not in said) == (by == "password")


def test_a_player_changes_their_name_now_and_then_and_their_tables_are_told():
    table = make.running(people=[user := member(), make.player()])
    client = browser_of(user)
    answers = [client.post("/accounts/name/", {"name": name}).status_code for name in ("O'Neil", "Nina", "Tina")]
    assert answers == [302, 302, 200] and signed_in_as(client).name == "Nina"
    other = next(each for each in make.users(table) if each != user)
    assert "Mina is now called Nina" in heard(other)
