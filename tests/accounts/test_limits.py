from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connections
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone

from accounts import limits
from accounts.limits import LIMITS, LimitReached
from accounts.models import Letter, RateLimitCount, User
from tests import make
from tests.people import PASSWORD, member, sign_in, sign_up, signed_in_as


def use_up(action, who):
    for _ in range(LIMITS[action].times):
        limits.spend(action, who)


def test_a_limit_says_when_to_try_again_and_lifts_then(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    use_up("report", "mina")
    time_machine.shift(timedelta(minutes=18))
    with pytest.raises(LimitReached, match="in 42 minutes"):
        limits.spend("report", "mina")
    limits.spend("report", "omid")
    time_machine.shift(timedelta(minutes=42))
    use_up("report", "mina")


@pytest.mark.django_db(transaction=True)
def test_connections_that_race_get_exactly_the_limit_between_them():
    def attempt(_):
        try:
            limits.spend("report", "mina")
        except LimitReached:
            return False
        finally:
            connections.close_all()
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(attempt, range(40))) == LIMITS["report"].times


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "198.51.100.1", "127.0.0.1"),
        (1, "made up, 198.51.100.1", "198.51.100.1"),
        (2, "203.0.113.9, 198.51.100.1, 192.0.2.1", "198.51.100.1"),
        (1, "2001:db8::7", "2001:db8::/64"),
        (1, "::ffff:198.51.100.1", "198.51.100.1"),
        (2, "", "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_are_believed(rf, settings, proxies, forwarded, address):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    assert limits.network_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address


def test_wrong_passwords_count_against_the_account_under_any_spelling_from_any_address(client):
    member()
    for n in range(LIMITS["password"].times):
        sign_in(client, ["MINA", "mina@example.com"][n % 2], "wrong", REMOTE_ADDR=f"192.0.2.{n}")
    assert "Try again in 15 minutes" in sign_in(client).text
    assert not signed_in_as(client)


def test_one_address_cannot_try_many_accounts(client):
    for n in range(LIMITS["sign_in"].times):
        sign_in(client, f"player{n}")
    assert "Try again in" in sign_in(client, "another").text


def test_signing_in_rightly_uses_nothing_up():
    member()
    assert {sign_in(Client()).status_code for _ in range(LIMITS["password"].times + 1)} == {302}


def test_the_admins_sign_in_shares_the_limit(client):
    use_up("password", member(is_staff=True))
    response = client.post("/admin/login/", {"username": "mina", "password": PASSWORD})
    assert response.status_code == 429 and "Try again in" in response.text and response["Retry-After"]


def test_a_limited_sign_up_keeps_what_was_typed(client, rf):
    use_up("sign_up", rf.get("/"))
    response = sign_up(client)
    assert response.status_code == 429 and 'value="mina@example.com"' in response.text
    assert not User.objects.exists()


def test_one_mailbox_cannot_be_flooded_with_resets(client):
    member()
    for n in range(8):
        response = client.post("/accounts/password/reset/", {"email": "mina@example.com"}, REMOTE_ADDR=f"192.0.2.{n}")
    assert (response.status_code, Letter.objects.count()) == (429, LIMITS["account_mail"].times)


def test_old_counts_are_tidied_away(time_machine):
    limits.spend("chat", "old")
    time_machine.move_to(timezone.now() + timedelta(hours=2))
    limits.spend("chat", "new")
    limits.tidy()
    assert RateLimitCount.objects.count() == 1


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[2] / "docs/operators/settings.md").read_text()
    for action, limit in LIMITS.items():
        assert f"| `{action}` | {limit.times} | {limit.window // timedelta(minutes=1)} |" in page


def test_a_guest_who_pauses_and_resumes_without_end_is_stopped(client):
    table = make.running(people=[guest := make.player()], bots=1)
    User.objects.update(is_guest=True)
    client.force_login(guest)
    vote, resume = (reverse(name, args=[table.code]) for name in ("table_vote", "table_resume"))
    for number in range(LIMITS["announcement"].times):
        assert client.post(vote, {"stamp": f"0.{number}", "wish": "pause"}).status_code == 303
        assert client.post(resume, {"stamp": f"0.{number}"}).status_code == 303
    stored = table.moves.count()
    refused = client.post(vote, {"stamp": "0.last", "wish": "pause"})
    assert (refused.status_code, table.moves.count()) == (429, stored)
    assert "Try again in" in refused.text
    assert client.post(reverse("table_say", args=[table.code]), {"stamp": "0.a", "text": "Hm"}).status_code == 303


@pytest.mark.parametrize(("action", "route"), [("form", "table_switch"), ("move", "table_move")])
def test_every_other_form_has_a_limit_too(client, monkeypatch, action, route):
    monkeypatch.setitem(LIMITS, action, limits.Limit(2, limits.HOUR))
    table = make.running()
    client.force_login(make.users(table)[0])
    statuses = [client.post(reverse(route, args=[table.code]), {"stamp": "0.a"}).status_code for _ in range(3)]
    assert [status == 429 for status in statuses] == [False, False, True]


def test_the_routes_with_a_limit_of_their_own_exist():
    assert {*limits.ANNOUNCING_ROUTES, limits.MOVE_ROUTE} <= set(get_resolver().reverse_dict)
