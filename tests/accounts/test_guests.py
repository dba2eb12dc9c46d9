from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.test import Client, RequestFactory
from django.utils import timezone

from accounts import guests, limits, names
from accounts.models import User
from tests.people import member, sign_in, sign_up, signed_in_as


def arrive(client):
    request = RequestFactory().post("/", HTTP_COOKIE="time_zone=Asia/Tehran")
    request.user, request.session = AnonymousUser(), client.session
    guest = guests.start(request)
    request.session.save()
    client.cookies["sessionid"] = request.session.session_key
    return guest


def test_a_guest_has_a_name_to_show_and_none_to_be_found_by(client):
    guest = arrive(client)
    assert signed_in_as(client).name == f"Guest {guest.pk}"
    assert names.find(guest.username) is None


def test_signing_up_keeps_the_guests_row(client):
    guest = arrive(client)
    sign_up(client)
    user = signed_in_as(client)
    assert (user.pk, user.name, user.is_guest, user.time_zone) == (guest.pk, "Mina", False, "Asia/Tehran")


def test_a_guest_can_sign_in_to_the_account_that_they_had(client):
    user = member()
    arrive(client)
    sign_in(client)
    assert signed_in_as(client) == user


def test_a_guest_gets_a_password_or_an_address_only_by_signing_up(client):
    arrive(client)
    for path in ("email/", "email/test/", "password/change/"):
        assert client.post(f"/accounts/{path}").url.startswith("/accounts/signup/")


def test_guests_are_limited():
    for _ in range(limits.LIMITS["guest"].times):
        arrive(Client())
    with pytest.raises(limits.LimitReached):
        arrive(Client())


def test_a_site_that_is_not_open_has_no_guests(client, settings):
    settings.SIGNUP = "invitation"
    with pytest.raises(PermissionDenied):
        arrive(client)


def test_only_guests_who_stay_away_are_cleared(time_machine):
    _idle, active, signed_up = arrive(Client()), arrive(browser := Client()), arrive(other := Client())
    sign_up(other)
    time_machine.move_to(timezone.now() + timedelta(days=10))
    browser.get("/accounts/settings/")
    time_machine.shift(timedelta(days=5))
    guests.clear_idle()
    assert set(User.objects.all()) == {active, signed_up}
