from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import personal, sessions, sign_in_links
from accounts.models import Letter, SignInLink, User
from games.api import bot_accounts
from games.lobby import waiting_room
from games.models import Channel
from games.moderation.models import AuditEntry
from games.tables import starting
from tests import make, moderators
from tests.lobby.joining.steps import code_now, newcomer_at, sign_in_link_on, with_two_steps
from tests.moderators import browser_of, heard, text_of
from tests.people import PASSWORD, mailed_link, member, sign_in, signed_in_as

pytestmark = pytest.mark.slow

NEW_PASSWORD = {"password1": "turnips at dusk"}


def device_link(browser, password=PASSWORD):
    return sign_in_link_on(browser.post("/accounts/other-device/", {"password": password}, follow=True))


def recovery_link(user, by=None):
    return sign_in_link_on(moderators.send(by or moderators.superuser(), user, "recover"))


def test_a_link_needs_the_password_tells_the_owner_and_signs_in_once_by_its_button(client):
    user = member()
    browser = browser_of(user)
    browser.post("/accounts/other-device/", {"password": "a guess"})
    assert not SignInLink.objects.exists()
    link = device_link(browser)
    assert "sign-in link was made" in Letter.objects.get().subject and "signs in another device" in heard(user)
    assert link.split("/")[-2] not in str(list(SignInLink.objects.values())) + Letter.objects.get().text
    assert "Sign in as Mina" in text_of(client.get(link)) and signed_in_as(client) is None
    client.post(link)
    assert signed_in_as(client) == signed_in_as(browser) == user
    assert Client().post(link).status_code == 404


def test_a_newcomer_needs_no_password_for_one(client):
    browser, user = newcomer_at(make.open_table())
    client.post(device_link(browser, ""))
    assert signed_in_as(client) == user


@pytest.mark.parametrize("end", ["time", "withdrawn", "replaced", "password", "suspended", "erased"])
def test_a_link_ends(client, time_machine, end):
    browser = browser_of(user := member())
    link = device_link(browser)
    match end:
        case "time":
            time_machine.move_to(timezone.now() + timedelta(minutes=10, seconds=1))
        case "withdrawn":
            browser.post("/accounts/other-device/", {"withdraw": ""})
        case "replaced":
            device_link(browser)
        case "password":
            browser.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
        case "suspended":
            moderators.do(moderators.superuser(), user, "suspend", length=24)
        case "erased":
            personal.erase(user)
    assert client.post(link).status_code == 404 and signed_in_as(client) is None


def test_of_two_requests_that_found_a_link_only_one_uses_it():
    secret = sign_in_links.make(member(), "device")
    first, second = (sign_in_links.find(secret, "device") for _ in range(2))
    sign_in_links.use(first)
    with pytest.raises(sign_in_links.Spent):
        sign_in_links.use(second)


@pytest.mark.parametrize("how", ["reset", "recovery", "everywhere"])
def test_a_reset_a_recovery_and_signing_out_everywhere_end_every_other_way_in(client, smtp, how):
    thief = browser_of(user := member())
    link = device_link(thief)
    thief.post("/accounts/email/", {"email": "thief@example.com", "password": PASSWORD})
    confirmation = mailed_link(smtp, "thief@example.com")
    Client().post("/accounts/password/reset/", {"email": user.email})
    reset = mailed_link(smtp)
    Channel.objects.create(user=user, service="ntfy")
    match how:
        case "reset":
            client.post(client.get(reset).url, NEW_PASSWORD)
        case "recovery":
            User.objects.update(refused_address=user.email)
            client.post(recovery_link(user), NEW_PASSWORD)
        case "everywhere":
            sign_in(client)
            client.post("/accounts/logout/everywhere/", {"password": PASSWORD})
    assert signed_in_as(client) == user and signed_in_as(thief) is None
    assert thief.post(link).status_code == 404 and "no longer works" in thief.get(reset, follow=True).text
    thief.post(confirmation)
    assert signed_in_as(client).email == user.email and not Channel.objects.filter(off_reason="").exists()


def test_a_recovery_is_audited_and_logged_at_the_players_tables(client):
    table, waiting, root = make.open_table(), make.open_table(), moderators.superuser()
    lost, user = newcomer_at(table)
    lost.post("/accounts/welcome/", {"email": "unconfirmed@example.com"})
    waiting_room.join(waiting.pk, user, link=waiting.link)
    starting.start(table.pk, table.host)
    link = recovery_link(user, root)
    entry = AuditEntry.objects.get()
    assert (entry.action, entry.moderator, entry.player, entry.details) == ("recover", root, user, {})
    assert "recovers the account of Ava" in heard(waiting.host) and table.card_viewers.filter(user=root).exists()

    client.get(link), client.post(link, {"password1": "short"})
    assert signed_in_as(client) is None and signed_in_as(lost) == user
    client.post(link, NEW_PASSWORD)
    assert signed_in_as(client).is_full_account and not signed_in_as(client).email
    log = text_of(client.get(f"/t/{table.code}/log/"))
    assert "recovers the account of Ava" in log and "Ava has been recovered" in log


def test_a_recovery_is_logged_where_the_players_bot_account_sits():
    root, owner = moderators.superuser(), member(verified=False)
    table = make.running("golf", [other := make.player(), bot_accounts.make(owner, "Robo")], bot_accounts_welcome=True)
    recovery_link(owner, root)
    assert "recovers the account of" in heard(other) and table.card_viewers.filter(user=root).exists()


def test_no_recovery_for_somebody_with_an_address_or_at_the_superusers_table(client):
    root, user = moderators.superuser(), member(verified=False)
    assert moderators.send(root, member("Omid"), "recover").status_code == 403
    link = recovery_link(user, root)
    make.running(people=[root, user])
    assert "You share a running game" in moderators.send(root, user, "recover").text
    assert "while you share a game" in client.post(link, NEW_PASSWORD).text
    assert signed_in_as(client) is None and User.objects.get(pk=user.pk).check_password(PASSWORD)


@pytest.mark.parametrize("purpose", ["device", "recovery"])
def test_a_link_does_not_get_round_two_step_sign_in(client, purpose):
    user = with_two_steps(member(verified=False))
    link = sign_in_links.address(sign_in_links.make(user, purpose, by=moderators.superuser()))
    for form in ({}, {"code": "12345"}):
        client.post(link, form | NEW_PASSWORD)
    assert signed_in_as(client) is None and User.objects.get(pk=user.pk).check_password(PASSWORD)
    client.post(link, {"code": code_now(), **NEW_PASSWORD})
    assert signed_in_as(client) == user


def test_a_sign_in_that_waits_for_its_code_is_ended_too(client):
    user = with_two_steps(member())
    asked = sign_in(client)
    sessions.revoke_access(user)
    client.post(asked.url, {"code": code_now()})
    assert signed_in_as(client) is None


def test_a_recovery_link_ends_with_its_makers_rights(client):
    link = recovery_link(member(verified=False))
    User.objects.update(is_superuser=False)
    assert client.post(link, NEW_PASSWORD).status_code == 404 and signed_in_as(client) is None
