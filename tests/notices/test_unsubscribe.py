import re

import pytest
from django.test import Client

from accounts.models import User
from games.models import Seat
from games.notices import unsubscribe
from games.notices.kinds import SWITCHES
from tests import make
from tests.notices.turns import called


def stopped(user):
    return User.objects.get(pk=user.pk).mail_off, Seat.objects.filter(mail_off=True).count()


@pytest.fixture
def stranger():
    return Client(enforce_csrf_checks=True)


def test_one_click_in_a_mail_program_stops_all_game_mail_without_a_sign_in(post, stranger, settings):
    settings.SITE_URL = "https://cards.example"
    _table, user = called()
    [sent] = post()
    assert sent["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = re.fullmatch(r"<(\S+)>", dict(sent.raw_items())["List-Unsubscribe"])[1]
    assert stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert stopped(user) == (list(SWITCHES), 0)


def test_one_click_is_not_offered_without_https(post):
    called()
    [sent] = post()
    assert "List-Unsubscribe" in sent and "List-Unsubscribe-Post" not in sent


def test_following_every_link_in_a_mail_changes_nothing(post, stranger):
    _table, user = called()
    for link in re.findall(r"http://\S+", post()[0].get_body(["plain"]).get_content()):
        stranger.get(link, {"stop": "all"})
    assert stopped(user) == ([], 0)


@pytest.mark.parametrize(("stop", "outcome"), [("table", ([], 1)), ("kind", (["turn"], 0))])
def test_the_page_can_stop_less_than_everything(stranger, stop, outcome):
    table, user = called()
    stranger.post(unsubscribe.link(user, "turn", table.pk), {"stop": stop})
    assert stopped(user) == outcome


def test_a_link_cannot_be_made_over_to_another_player(stranger):
    user, other = make.player(), make.player()
    link = unsubscribe.link(user, "turn", None).replace(f"/{user.pk}.", f"/{other.pk}.")
    assert stranger.post(link).status_code == 404
    assert stopped(other) == ([], 0)


def test_a_link_dies_with_the_address_that_it_was_sent_to(stranger):
    link = unsubscribe.link(make.player(), "turn", None)
    User.objects.update(email="new@example.com")
    assert stranger.post(link).status_code == 404


def test_the_ticked_kinds_are_the_ones_that_are_mailed(client):
    client.force_login(user := make.player())
    client.post("/notices/mail/", {"mail_on": [kind for kind in SWITCHES if kind != "over"]})
    assert User.objects.get(pk=user.pk).mail_off == ["over"]
