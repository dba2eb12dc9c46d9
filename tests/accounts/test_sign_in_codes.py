import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import sessions
from accounts.models import Letter
from tests.lobby.joining.steps import code_now, with_two_steps
from tests.people import ask_for_code, member, sign_in, signed_in_as

PAGE = "/accounts/login/sent-code/"


@pytest.mark.parametrize("login", ["MINA", " Mina@example.com"])
def test_a_code_signs_in_once_leads_to_the_wanted_page_and_signs_nobody_out(client, login):
    user = member()
    sign_in(laptop := Client())
    code = ask_for_code(client, login, next="/t/abc/")
    in_persian = code.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹"))
    assert client.post(PAGE, {"code": f"{in_persian[:3]} {in_persian[3:]}"}).url == "/t/abc/"
    assert signed_in_as(client) == signed_in_as(laptop) == user
    client.post("/accounts/logout/")
    client.post(PAGE, {"code": code})
    assert not signed_in_as(client)


@pytest.mark.parametrize("spoilt_by", ["time", "wrong tries", "another browser", "signing out everywhere"])
def test_a_code_stops_working(client, time_machine, spoilt_by):
    user = member()
    code = ask_for_code(client)
    if spoilt_by == "time":
        time_machine.move_to(timezone.now() + timedelta(minutes=16))
    elif spoilt_by == "wrong tries":
        for _try in range(3):
            client.post(PAGE, {"code": "1"})
    elif spoilt_by == "another browser":
        ask_for_code(client := Client())
    else:
        sessions.revoke_access(user)
    client.post(PAGE, {"code": code})
    assert not signed_in_as(client)


def test_only_a_players_confirmed_address_gets_a_code_and_the_pages_look_the_same():
    member(), member("Omid", verified=False), member("Lale", is_staff=True)
    pages = set()
    for name in ("Mina", "Omid", "Lale", "Nima"):
        browser = Client()
        shown = [browser.post("/accounts/login/", {"login": name}, follow=True), browser.post(PAGE, {"code": "1"})]
        pages.add(re.sub(rf'value="[^"]*"|{name}', "", "".join(page.text for page in shown)))
    assert len(pages) == 1
    assert list(Letter.objects.values_list("address", flat=True)) == ["mina@example.com"]


def test_two_step_sign_in_still_holds(client):
    user = with_two_steps(member())
    asked = client.post(PAGE, {"code": ask_for_code(client, next="/rules/")})
    assert not signed_in_as(client)
    assert client.post(asked.url, {"code": code_now()}).url == "/rules/"
    assert signed_in_as(client) == user


@pytest.mark.parametrize("login", ["Mina", "Nobody"])
def test_asking_is_limited_for_any_name(login):
    member()
    answers = [Client().post("/accounts/login/", {"login": login}).status_code for _time in range(6)]
    assert answers == [302] * 5 + [429]


def test_a_name_that_came_with_a_seat_gets_a_code_for_that_account_alone(client):
    member(verified=False)
    borrower = member("guest~1", borrowed_name="Mina", email="new@example.com")
    client.post(PAGE, {"code": ask_for_code(client, "mina")})
    assert signed_in_as(client) == borrower
