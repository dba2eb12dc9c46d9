from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from accounts.limits import LIMITS
from accounts.models import User
from games.lobby import invitations, urls, waiting_room
from games.models import Ending, Status
from games.tables import starting
from tests.make import PASSWORD, fresh, open_table, player, seats

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}
ROOM_ROUTES = [route.name for route in urls.waiting_room]


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def post(user, table, deed, headers=None, **fields):
    return browser_of(user).post(reverse(f"room_{deed}", args=[table.code]), fields, headers=headers)


def link_to(table):
    return reverse("invitation_link", args=[table.link])


@pytest.mark.parametrize("route", ["table", *ROOM_ROUTES])
def test_a_private_table_is_not_there_for_a_stranger(route):
    table, stranger = open_table(), browser_of(player())
    assert stranger.get(reverse(route, args=[table.code]), {"link": "wrong"}).status_code == 404
    assert stranger.post(reverse(route, args=[table.code]), {"link": "نادرست"}).status_code in (404, 405)
    assert len(seats(table)) == 1


def test_only_the_host_is_shown_the_link():
    table, friend = open_table(public=True), player()
    waiting_room.join(table.pk, friend)
    assert table.link in browser_of(table.host).get(table.get_absolute_url()).text
    assert table.link not in browser_of(friend).get(table.get_absolute_url()).text
    assert table.link not in Client().get(table.get_absolute_url()).text


def test_opening_a_link_takes_no_seat_and_its_button_does():
    table, friend = open_table(), player()
    assert "Join the table" in browser_of(friend).get(link_to(table)).text
    assert len(seats(table)) == 1
    assert post(friend, table, "join", link=table.link).url == table.get_absolute_url()
    assert post(friend, table, "join", link=table.link).url == table.get_absolute_url()
    assert [seat.user for seat in seats(table)] == [table.host, friend]


@pytest.mark.parametrize("signup", ["open", "invitation"])
def test_a_link_survives_a_sign_up_that_forgot_where_it_came_from(client, settings, signup):
    settings.SIGNUP = signup
    table = open_table()
    client.get(link_to(table))
    fields = {"username": "Newcomer", "email": "new@example.com", "password1": PASSWORD, "password2": PASSWORD}
    client.post(reverse("account_signup"), fields)
    client.force_login(User.objects.get(username="Newcomer"))
    assert link_to(table) in client.get("/").text


def test_a_replaced_link_lets_nobody_in():
    table, friend = open_table(), player()
    old_link, old_address = table.link, link_to(table)
    post(table.host, table, "replace_link")
    assert browser_of(friend).get(old_address).status_code == 404
    assert post(friend, table, "join", link=old_link).status_code == 404
    assert browser_of(friend).get(link_to(fresh(table))).status_code == 200


def test_a_name_is_found_however_it_is_typed():
    table, friend = open_table(), player("علی")
    post(table.host, table, "invite", name="  علي ")
    assert "invites you" in browser_of(friend).get(table.get_absolute_url()).text


@pytest.mark.parametrize("typed", ["<b>nobody", "a\0b", "x" * 1500, ""])
def test_an_unknown_name_is_explained_and_kept(typed):
    table = open_table()
    answer = post(table.host, table, "invite", HTMX, name=typed)
    assert answer.status_code == 409
    assert "Nobody here has that name" in answer.text
    assert "<b>nobody" not in answer.text


def test_invitations_are_limited_and_the_room_says_when_to_try_again(settings):
    settings.RATE_LIMITS_ON = True
    table = open_table()
    answers = [post(table.host, table, "invite", HTMX, name="nobody") for _ in range(LIMITS["invitation"].times + 1)]
    assert [answer.status_code for answer in answers[-2:]] == [409, 429]
    assert "Try again in" in answers[-1].text


def test_declining_an_invitation_closes_the_door():
    table, friend = open_table(), player()
    invitations.invite(table.pk, table.host, friend)
    assert post(friend, table, "decline").url == "/"
    assert "That table is no longer open to you." in browser_of(friend).get(table.get_absolute_url(), follow=True).text


@pytest.mark.parametrize("deed", ["seat_bot", "empty_seat", "invite", "withdraw", "replace_link", "start", "cancel"])
def test_only_the_host_runs_the_room(deed):
    table, friend = open_table(), player()
    waiting_room.join(table.pk, friend, link=table.link)
    version = fresh(table).version
    assert "Only the host can do that." in post(friend, table, deed, seat=seats(table)[0].pk).text
    assert fresh(table).version == version


@pytest.mark.parametrize(("deed", "field"), [("seat_bot", "level"), ("empty_seat", "seat"), ("withdraw", "player")])
@pytest.mark.parametrize("value", ["", "²", "9" * 400, "-1", "\0"])
def test_a_damaged_form_changes_nothing(deed, field, value):
    table = open_table()
    assert post(table.host, table, deed, **{field: value}).status_code in (302, 409)
    assert fresh(table).version == 1


def test_the_host_seats_a_bot_and_starts_without_the_last_seat():
    table = open_table(size=3)
    assert "at least 2" in post(table.host, table, "start").text
    post(table.host, table, "seat_bot", level="strong")
    assert post(table.host, table, "start", HTMX)["HX-Redirect"] == table.get_absolute_url()
    assert fresh(table).status == Status.RUNNING
    assert [seat.level for seat in seats(table) if seat.user is None] == ["strong"]


def test_the_host_role_passes_on():
    table, friend = open_table(), player()
    waiting_room.join(table.pk, friend, link=table.link)
    post(table.host, table, "leave")
    assert "Start the game" in browser_of(friend).get(table.get_absolute_url()).text


def test_a_cancelled_table_says_so():
    table = open_table()
    post(table.host, table, "cancel")
    assert fresh(table).ending == Ending.CANCELLED
    assert "The table was cancelled." in browser_of(table.host).get(table.get_absolute_url()).text


def test_an_open_room_hears_of_changes_of_the_start_and_of_losing_its_seat():
    table, friend, other = open_table(), player(), player()
    waiting_room.join(table.pk, friend, link=table.link)
    shown = fresh(table).version

    def poll(user):
        return browser_of(user).get(reverse("room", args=[table.code]), {"shown": shown}, headers=HTMX)

    assert poll(friend).status_code == 204
    waiting_room.join(table.pk, other, link=table.link)
    assert other.name in poll(friend).text
    post(table.host, table, "empty_seat", seat=seats(table)[2].pk)
    assert poll(other)["HX-Redirect"] == "/"
    starting.start(table.pk, table.host)
    assert poll(friend)["HX-Redirect"] == table.get_absolute_url()


def test_a_slow_public_table_asks_who_is_still_there(time_machine):
    time_machine.move_to("2026-05-01")
    table = open_table(size=2, public=True)
    time_machine.shift(timedelta(days=3))
    post(player(), table, "join")
    assert "Are you still there?" in browser_of(table.host).get("/").text
    assert "Yes, I am in" in browser_of(table.host).get(table.get_absolute_url()).text
    post(table.host, table, "confirm")
    assert fresh(table).status == Status.RUNNING
