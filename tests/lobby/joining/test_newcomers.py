from datetime import timedelta

import pytest
from django.test import Client

from accounts import tasks as account_tasks
from accounts.models import User
from games.lobby import waiting_room
from games.models import Status, Table
from games.players import tasks
from games.tables import starting
from tests import make
from tests.lobby.joining.steps import join_by_name, link_named, newcomer_at
from tests.moderators import browser_of, text_of
from tests.people import PASSWORD, mailed_link, member, sign_in, sign_up, signed_in_as


@pytest.fixture
def table():
    return make.open_table(host=member("Sara"))


@pytest.mark.parametrize("mode", ["open", "invitation"])
def test_a_name_alone_takes_a_seat_and_is_then_asked_how_to_be_told(smtp, client, table, settings, mode):
    settings.SIGNUP = mode
    assert "Sara invites you to a game of Golf" in text_of(client.get(f"/join/{table.link}/"))
    client.cookies["time_zone"] = "Asia/Tehran"
    asked = client.get(join_by_name(client, table, " علي  رضا ").url)
    user = signed_in_as(client)
    assert make.users(table)[1] == user and (user.name, user.time_zone) == ("علي رضا", "Asia/Tehran")
    assert user.name_only and not user.has_usable_password() and not user.is_full_account
    assert "How shall we tell you" in asked.text and link_named(asked, "Go to the table") == table.get_absolute_url()


@pytest.mark.parametrize(("channels", "offered"), [(["push"], "Notify me"), (["slack"], "Seats")])
def test_a_site_with_no_mail_server_asks_a_newcomer_for_no_address(client, table, settings, channels, offered):
    settings.CHANNELS = channels
    page = client.get(join_by_name(client, table).url, follow=True).text
    assert 'name="email"' not in page and offered in page


@pytest.mark.parametrize(("mode", "terms"), [("closed", {}), ("open", {"full_accounts_only": True})])
def test_a_closed_site_or_a_host_who_wants_full_accounts_takes_no_name(client, settings, mode, terms):
    settings.SIGNUP, table = mode, make.open_table(**terms)
    page = client.get(f"/join/{table.link}/").text
    assert "/name/" not in page and ("Sign up to join" in page) == (mode == "open")
    join_by_name(client, table)
    assert User.objects.count() == table.seats.count() == 1


def test_a_refused_name_or_seat_leaves_no_account_and_keeps_what_was_typed(client, table):
    taken = join_by_name(client, table, "SARA")
    assert taken.status_code == 400 and 'value="SARA"' in taken.text and "If it is yours" in taken.text
    for _seat in range(2):
        waiting_room.seat_bot(table.pk, table.host, make.Level.EASY)
    assert "Every seat at this table is taken" in join_by_name(client, table).text
    assert User.objects.count() == 1 and signed_in_as(client) is None


def test_a_form_whose_answer_was_lost_signs_the_same_browser_in_and_no_other(table):
    first, again, other = Client(), Client(), Client()
    for browser in (first, other):
        browser.get(f"/join/{table.link}/")
    again.cookies["csrftoken"] = first.cookies["csrftoken"].value
    for browser in (first, again, other):
        join_by_name(browser, table, once="abc")
    assert signed_in_as(again) == signed_in_as(first) is not None
    assert signed_in_as(other) is None and table.seats.count() == 2


def test_a_guest_who_gives_a_name_keeps_their_games(client, table):
    client.post("/new/golf/bots/")
    join_by_name(client, table)
    assert signed_in_as(client).seats.count() == 2 and not User.objects.filter(is_guest=True).exists()


def test_the_seat_is_a_newcomers_until_a_password_is_added(table):
    client, _user = newcomer_at(table)
    host, strict = browser_of(table.host), make.open_table(full_accounts_only=True)
    assert "Newcomer" in host.get(table.get_absolute_url()).text
    starting.start(table.pk, table.host)
    assert "Newcomer" in host.get(table.get_absolute_url()).text
    refused = client.post(f"/t/{strict.code}/room/join/", {"link": strict.link})
    assert "for full accounts" in refused.text and strict.seats.count() == 1

    client.post(link_named(refused, "Add a password"), {"password1": PASSWORD})
    client.post(f"/t/{strict.code}/room/join/", {"link": strict.link})
    assert strict.seats.count() == 2 and "Newcomer" not in host.get(table.get_absolute_url()).text
    sign_in(elsewhere := Client(), "ava")
    assert signed_in_as(elsewhere).is_full_account


def test_a_newcomer_who_gave_an_address_can_come_back_by_a_reset(table, smtp):
    client, user = newcomer_at(table)
    answer = client.post(f"/accounts/welcome/?next=/t/{table.code}/", {"email": "Ava@Example.com"})
    assert answer.url == table.get_absolute_url()
    client.post(mailed_link(smtp, "ava@example.com"))
    assert signed_in_as(client).gets_mail
    (phone := Client()).post("/accounts/password/reset/", {"email": "ava@example.com"})
    phone.post(phone.get(mailed_link(smtp, "ava@example.com")).url, {"password1": PASSWORD})
    assert signed_in_as(phone) == user and signed_in_as(phone).is_full_account


def test_an_idle_newcomer_is_erased_only_without_a_game(table, time_machine):
    playing, cancelled = make.open_table(), make.open_table()
    newcomer_at(table, "Waits"), newcomer_at(playing, "Played"), newcomer_at(cancelled, "Never")
    starting.start(playing.pk, playing.host)
    Table.objects.filter(pk=playing.pk).update(status=Status.FINISHED)
    waiting_room.cancel(cancelled.pk, cancelled.host)
    for days, left in ((13, {"Waits", "Played", "Never"}), (400, {"Waits", "Played"})):
        time_machine.move_to(table.created_at + timedelta(days=days))
        tasks.clear_idle_newcomers(), account_tasks.tidy()
        assert set(User.objects.filter(name_only=True).values_list("username", flat=True)) == left


def test_a_newcomer_who_keeps_coming_stays_signed_in(table, time_machine):
    client, user = newcomer_at(table)
    for days in (170, 340):
        time_machine.move_to(table.created_at + timedelta(days=days))
        assert signed_in_as(client) == user


@pytest.mark.parametrize("public", [False, True])
def test_sign_up_to_join_signs_up_and_joins(client, public):
    table = make.open_table(public=public)
    page = client.get(table.get_absolute_url() if public else f"/join/{table.link}/")
    form = client.get(link_named(page, "Sign up to join"))
    assert sign_up(client, next=form.context["redirect_field_value"]).url == table.get_absolute_url()
    assert make.users(table)[1].name == "Mina"


def test_signing_in_from_an_invitation_joins_but_opening_its_links_does_not(client, table):
    way_in = link_named(client.get(f"/join/{table.link}/"), "I have an account")
    browser_of(member("Omid")).get(way_in, follow=True)
    assert table.seats.count() == 1
    client.post(way_in, {"login": member().name, "password": PASSWORD})
    assert table.seats.count() == 2


def test_somebody_who_signs_up_too_late_is_told_why_they_have_no_seat(client, table):
    way_in = link_named(client.get(f"/join/{table.link}/"), "Sign up to join")
    for name in ("Ava", "Bea"):
        newcomer_at(table, name)
    page = client.post(way_in, {"username": "Mina", "email": "m@example.com", "password1": PASSWORD}, follow=True)
    assert "Every seat at this table is taken" in page.text and signed_in_as(client).name == "Mina"
