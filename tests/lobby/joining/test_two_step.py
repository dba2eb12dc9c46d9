import re
from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import personal, two_step
from accounts.models import Letter
from games.moderation.models import AuditEntry
from tests import make, moderators
from tests.lobby.joining.steps import SECRET, code_now, link_named, with_two_steps
from tests.moderators import browser_of
from tests.people import PASSWORD, mailed_link, member, sign_in, signed_in_as

PAGE = "/accounts/two-step/"
PERSIAN = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def sign_in_with(code):
    client = Client()
    return client, client.post(sign_in(client).url, {"code": code})


def test_turning_it_on_needs_the_password_and_a_code_and_shows_recovery_codes_once():
    user = member()
    browser, other = browser_of(user), browser_of(user)
    secret = re.search(r"secret=(\w+)", browser.get(PAGE).text)[1]
    for password, code in (("a guess", code_now(secret)), (PASSWORD, code_now(secret, 120))):
        browser.post(PAGE, {"password": password, "code": code})
    assert not two_step.is_on(user)
    codes = browser.post(PAGE, {"password": PASSWORD, "code": code_now(secret)}, follow=True).context["codes"]
    assert len(codes) == 10 and codes[0] not in browser.get(PAGE).text
    assert signed_in_as(other) is None and "now on" in Letter.objects.get().text
    assert [signed_in_as(sign_in_with(codes[0])[0]) for _ in range(2)] == [user, None]


def test_a_code_works_once_in_any_process_and_in_any_digits():
    user, code = with_two_steps(member()), code_now()
    assert signed_in_as(sign_in_with(f" {code[:3]} {code[3:]}".translate(PERSIAN))[0]) == user
    cache.clear()
    assert signed_in_as(sign_in_with(f"{code[:3]}-{code[3:]}")[0]) is None


def test_wrong_codes_are_limited_across_sign_ins(time_machine):
    user = with_two_steps(member())
    for _ in range(5):
        assert "That code is wrong" in sign_in_with("12345")[1].text
    client, page = sign_in_with(code_now())
    assert "too many" in page.text and signed_in_as(client) is None
    time_machine.move_to(timezone.now() + timedelta(minutes=16))
    assert signed_in_as(sign_in_with(code_now())[0]) == user


def test_the_admins_sign_in_asks_for_the_code(client):
    root = with_two_steps(moderators.superuser())
    asked = client.post("/admin/login/", {"username": root.name, "password": make.PASSWORD, "next": "//example.com"})
    assert client.get("/admin/").status_code == 302
    assert client.post(asked.url, {"code": code_now()}).url == "/admin/"
    assert client.get("/admin/").status_code == 200


def test_a_password_reset_asks_for_the_code(client, smtp):
    user = with_two_steps(member())
    client.post("/accounts/password/reset/", {"email": user.email})
    asked = client.post(client.get(mailed_link(smtp)).url, {"password1": "turnips at dusk"})
    assert signed_in_as(client) is None
    client.post(asked.url, {"code": code_now()})
    assert signed_in_as(client) == user


def test_signing_in_to_join_joins_after_the_code(client):
    table = make.open_table()
    way_in = link_named(client.get(f"/join/{table.link}/"), "I have an account")
    asked = client.post(way_in, {"login": with_two_steps(member()).name, "password": PASSWORD})
    assert table.seats.count() == 1
    assert client.post(asked.url, {"code": code_now()}).url == table.get_absolute_url()
    assert table.seats.count() == 2


def test_turning_it_off_or_renewing_the_codes_needs_both_steps():
    browser = browser_of(user := with_two_steps(member()))
    old = two_step.recovery_codes(user)
    for form in ({"password": PASSWORD, "code": "1"}, {"password": "a guess", "code": old[0]}):
        browser.post(PAGE, {"turn_off": "", **form})
    assert two_step.recovery_codes(user) == old
    new = browser.post(PAGE, {"renew": "", "password": PASSWORD, "code": old[0]}, follow=True).context["codes"]
    assert len(new) == 10 and not set(new) & set(old)
    browser.post(PAGE, {"turn_off": "", "password": PASSWORD, "code": code_now()})
    assert not Authenticator.objects.exists()


@pytest.mark.parametrize("by", ["operator", "deletion"])
def test_the_secret_is_not_downloaded_and_can_be_removed(by):
    user = with_two_steps(member())
    assert SECRET not in str(personal.export(user))
    call_command("two_step_off", "mina") if by == "operator" else personal.erase(user)
    assert not Authenticator.objects.exists() and AuditEntry.objects.exists() == (by == "operator")
