from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import addresses, names, sessions, signup
from accounts.models import FOR_GOOD, SignupLink, User
from jaliz_site import wording
from tests.people import PASSWORD, member, sign_in, sign_up, signed_in_as


def test_a_newcomer_is_signed_in_without_opening_any_mail(client):
    assert sign_up(client, " مینا ", " Mina@Example.com\u200f", next="/t/abc/").url == "/t/abc/"
    user = signed_in_as(client)
    assert (user.name, addresses.pending(user).email, user.gets_mail) == ("مینا", "mina@example.com", False)


@pytest.mark.parametrize(("reported", "kept"), [("Asia/Tehran", "Asia/Tehran"), ("../etc", ""), ("\x00", "")])
def test_sign_up_takes_the_language_and_time_zone_from_the_browser(reported, kept):
    sign_up(Client(headers={"Accept-Language": "fa-IR", "Cookie": f"time_zone={reported}"}))
    assert User.objects.values_list("language", "time_zone").get() == ("fa", kept)
    assert User.objects.get().quiet_hours == [0, 1, 2, 3, 4, 5, 6, 23]


def test_an_account_with_no_time_zone_takes_its_first_browsers_and_keeps_it(client):
    client.force_login(owner := User.objects.create_superuser("Boss"))
    with timezone.override(owner.zone):
        assert "UTC" in wording.moment(timezone.now())
    for zone in ("Asia/Tehran", "Europe/Berlin"):
        client.cookies["time_zone"] = zone
        assert signed_in_as(client).time_zone == User.objects.get().time_zone == "Asia/Tehran"


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("username", {"name": "MINA"}),
        ("username", {"name": "a\x00b"}),
        ("email", {"email": "a@example.com\nBcc: b@example.com"}),
        ("password1", {"password": "password"}),
        ("password1", {"password": "long " * 100}),
    ],
)
def test_a_refused_sign_up_marks_the_field_and_makes_nobody(client, field, typed):
    member()
    response = sign_up(client, **{"name": "Omid", "email": "omid@example.com"} | typed)
    assert list(response.context["form"].errors) == [field]
    assert User.objects.count() == 1


def test_a_name_taken_while_the_form_was_being_saved_is_refused_politely(client, monkeypatch):
    checked = names.checked
    monkeypatch.setattr(names, "checked", lambda typed: (checked(typed), member("MINA", email="m@example.com"))[0])
    assert list(sign_up(client).context["form"].errors) == ["username"]


@pytest.mark.parametrize("login", ["علي K", " علی k ", "ALI@Example.COM ", "\u200fali@example.com"])
def test_sign_in_takes_the_name_or_address_however_it_is_typed(client, login):
    user = member("علی K", email="ali@example.com")
    sign_in(client, login)
    assert signed_in_as(client) == user


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(client):
    member()
    wrong, unknown = sign_in(client, password="nope"), sign_in(client, "nobody@example.com")
    assert wrong.context["form"].errors == unknown.context["form"].errors != {}
    assert signed_in_as(client) is None


def test_sign_in_leads_to_no_other_site(client):
    member()
    response = client.post("/accounts/login/", {"login": "mina", "password": PASSWORD, "next": "//example.org/"})
    assert response.url == "/"


def test_only_a_post_signs_out(client):
    client.force_login(member())
    client.get("/accounts/logout/")
    assert signed_in_as(client)
    client.post("/accounts/logout/")
    assert not signed_in_as(client)


def test_a_closed_site_lets_nobody_sign_up_even_with_a_link(client, settings):
    settings.SIGNUP = "closed"
    client.get(SignupLink.objects.create(note="Mina").get_absolute_url())
    assert sign_up(client).status_code == 403
    assert not User.objects.exists()


def test_a_staff_link_is_spent_by_signing_up_and_not_by_opening_it(settings):
    settings.SIGNUP = "invitation"
    link = SignupLink.objects.create(note="Mina").get_absolute_url()
    stranger, first, second = Client(), Client(), Client()
    first.get(link)
    second.get(link)
    assert sign_up(stranger).status_code == 403
    assert sign_up(first).status_code == 302
    assert sign_up(second, "Omid", "omid@example.com").status_code == 403


def test_an_expired_staff_link_lets_nobody_in(client, settings):
    settings.SIGNUP = "invitation"
    client.get(SignupLink.objects.create(note="Mina", expires_at=timezone.now()).get_absolute_url())
    assert sign_up(client).status_code == 403


def test_a_tables_invitation_is_invitation_enough(client, rf, settings):
    settings.SIGNUP = "invitation"
    request = rf.get("/")
    request.session = client.session
    signup.allow(request)
    request.session.save()
    sign_up(client)
    assert signed_in_as(client)


def test_ending_all_sessions_signs_out_every_device_and_keeps_the_password():
    user, phone, laptop = member(), Client(), Client()
    sign_in(phone), sign_in(laptop)
    sessions.end_all(user)
    assert not signed_in_as(phone) and not signed_in_as(laptop)
    sign_in(phone)
    assert signed_in_as(phone) == user


def test_a_suspended_player_reads_why_but_only_with_the_right_password(client):
    member(suspended_until=FOR_GOOD, suspension_reason="<b>Insults</b>")
    assert b"Insults" not in sign_in(client, password="nope", follow=True).content
    page = sign_in(client, follow=True).text
    assert "&lt;b&gt;Insults" in page and "for good" in page
    assert not signed_in_as(client)


def test_suspension_ends_a_session_that_is_open(client):
    client.force_login(member())
    User.objects.update(suspended_until=timezone.now() + timedelta(days=2))
    assert "sign in again from" in client.get("/accounts/settings/", follow=True).text
    User.objects.update(suspended_until=None)
    assert not signed_in_as(client)


def test_a_suspended_moderator_cannot_use_the_admins_sign_in(client):
    member(is_staff=True, suspended_until=FOR_GOOD)
    assert client.post("/admin/login/", {"username": "mina", "password": PASSWORD}).url == "/accounts/suspended/"


def test_a_suspension_that_has_run_out_lets_the_player_in(client):
    member(suspended_until=timezone.now())
    sign_in(client)
    assert signed_in_as(client)
