"""Tokens and bot accounts."""

import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import names, personal, sessions
from accounts.models import User
from games.api import bot_accounts
from games.lobby import invitations, waiting_room
from games.models import ApiToken
from games.moderation import cases
from games.players import recovery
from games.rules.contract import Refusal
from games.tables import moderating, starting
from games.tables.seats import handover
from tests import make
from tests.api.programs import Program
from tests.moderators import browser_of
from tests.people import PASSWORD


@pytest.fixture
def robin(mina):
    return bot_accounts.make(mina, "Robin")


def me(token):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})


@pytest.mark.parametrize(
    ("path", "form", "name", "can_play"),
    [("tokens", {"label": "Phone", "scope": "read"}, "Mina", False), ("bots", {"name": "Robin"}, "[bot] Robin", True)],
)
def test_a_token_needs_the_password_is_shown_once_and_is_stored_nowhere(mina, path, form, name, can_play):
    browser, path = browser_of(mina), f"/accounts/api/{path}/new/"
    assert "not your password" in browser.post(path, form | {"password": "guess"}).text
    assert not ApiToken.objects.exists()
    token = re.search(r"jaliz_\w+", browser.post(path, form | {"password": PASSWORD}, follow=True).text)[0]
    assert (me(token).json()["name"], me(token).json()["can_play"]) == (name, can_play)
    assert token not in browser.get("/accounts/api/").text
    assert token not in f"{[list(model.objects.values()) for model in apps.get_models()]}{personal.export(mina)}"
    browser.post(f"/accounts/api/tokens/{ApiToken.objects.get().pk}/revoke/", {"password": PASSWORD})
    assert me(token).json()["code"] == "bad_token"


def test_a_token_cannot_be_made_for_somebody_elses_account(mina, robin):
    form = {"label": "A", "scope": "play", "password": make.PASSWORD, "account": robin.pk}
    browser_of(make.player()).post("/accounts/api/tokens/new/", form)
    assert not ApiToken.objects.exists()


def suspend(user):
    User.objects.filter(pk=user.pk).update(suspended_until=timezone.now() + timedelta(days=1))


@pytest.mark.parametrize("end", [suspend, personal.erase, sessions.revoke_access])
def test_a_players_tokens_and_their_bots_stop_with_the_account(mina, robin, end):
    programs = [Program(mina), Program(robin)]
    assert [each.get("/me").status_code for each in programs] == [200, 200]
    end(mina)
    assert [each.get("/me").status_code for each in programs] == [401, 401]
    assert bool(User.objects.get(pk=robin.pk).deleted_at) == (end is personal.erase)


def test_a_token_opens_no_page(mina):
    User.objects.update(is_staff=True, is_superuser=True)
    for path in ("/accounts/settings/", "/accounts/api/", "/admin/"):
        assert "login" in Program(mina).client.get(path)["Location"]


def test_a_bot_account_is_marked_wherever_it_is_named_and_names_its_owner(mina, robin):
    table = make.running("golf", [mina, robin], bot_accounts_welcome=True, options={"board": 4, "rounds": 1})
    make.play_out(table)
    browser, at = browser_of(mina), table.get_absolute_url()
    for path in ("/", at, f"{at}log/", f"{at}options/", f"{at}record/", "/notices/", f"/players/{robin.pk}/"):
        page = browser.get(path).text
        assert page.count("Robin") == page.count("[bot] Robin") > 0, path
    assert f'href="/players/{mina.pk}/">\u2068Mina' in page
    assert names.find("[bot] robin") == robin


@pytest.mark.parametrize(
    ("terms", "code"),
    [({}, "table_no_bot_accounts"), ({"bot_accounts_welcome": True, "rated": True}, "table_rated_needs_account")],
)
def test_a_bot_account_sits_only_where_the_host_allows_and_never_rated(robin, terms, code):
    table = make.open_table(public=True, **terms)
    assert Program(robin).post(f"/tables/{table.code}/join").json()["code"] == code
    with pytest.raises(Refusal):
        invitations.invite(table.pk, table.host, robin)


def test_a_host_can_let_bot_accounts_in_after_opening_the_table(robin):
    table = make.open_table(public=True)
    browser_of(table.host).post(f"/t/{table.code}/room/audience/", {"watchers": "link", "bot_accounts_welcome": "on"})
    assert Program(robin).post(f"/tables/{table.code}/join").json()["my_seat"] == 1


def test_the_admin_leads_from_a_bot_account_to_its_owner(admin_client, mina, robin):
    bots_page, owners_page = (reverse("admin:accounts_user_change", args=[each.pk]) for each in (robin, mina))
    assert owners_page in admin_client.get(bots_page).text


def test_a_bot_account_is_no_way_round_a_block_of_its_owner(mina, robin):
    blocker = make.player()
    blocker.blocks.create(user=mina)
    for host, guest in [(blocker, robin), (robin, blocker)]:
        with pytest.raises(Refusal, match="cannot_join"):
            waiting_room.join(make.open_table(host=host, public=True, bot_accounts_welcome=True).pk, guest)


def test_a_player_has_five_bot_accounts_at_most(mina):
    browser = browser_of(mina)
    pages = [browser.post("/accounts/api/bots/new/", {"name": f"Robin{n}", "password": PASSWORD}) for n in range(6)]
    assert "at most 5" in pages[-1].text and mina.bot_accounts.count() == 5


def test_the_waiting_room_and_the_options_name_a_bot_accounts_owner(robin):
    table = make.open_table(size=2, bot_accounts_welcome=True)
    waiting_room.join(table.pk, robin, link=table.link)
    host = browser_of(table.host)
    assert re.search(r"Owner: .{0,20}Mina", host.get(table.get_absolute_url()).text)
    starting.start(table.pk, table.host)
    assert re.search(r"Owner: .{0,20}Mina", host.get(reverse("table_options", args=[table.code])).text)


def test_a_bot_accounts_table_is_its_owners_own_when_they_moderate(mina, robin):
    opponent = make.player()
    table = make.running(people=[robin, opponent])
    with pytest.raises(Refusal, match="own_table"), moderating.lock_as_moderator(table.pk, mina):
        pass
    assert recovery.share_running_table(mina, opponent) and recovery.share_running_table(opponent, mina)
    assert not cases.may_report_at(table, mina)


def test_a_moderator_cannot_hand_a_seat_to_their_own_bot_account(mina, robin):
    table = make.running(bot_accounts_welcome=True)
    assert not recovery.share_running_table(mina, table.host)
    with pytest.raises(Refusal, match="seat_for_self"), moderating.lock_as_moderator(table.pk, mina) as locked:
        handover.hand_over(locked, locked.seats[0], robin, mina, "Gone")
