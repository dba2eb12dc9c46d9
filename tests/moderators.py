"""Moderators for tests, who act through the admin's own pages."""

import html
import re
import secrets

from django.test import Client
from django.urls import reverse

from games.moderation import rights
from games.notices import inbox
from games.tables.history import rollback
from tests import make


def moderator(name=None, role=rights.Role.MODERATOR, **fields):
    user = make.player(name, **fields)
    rights.appoint(user, role)
    return user


def superuser():
    return make.player(is_superuser=True, is_staff=True)


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def address(target, code="change"):
    """The admin's page for a row, or for an action on it; with no row, on the whole site."""
    if target is None:
        return reverse(f"admin:{code}")
    return reverse(f"admin:{target._meta.app_label}_{target._meta.model_name}_{code}", args=[target.pk])


def send(user, target, code, **form):
    return browser_of(user).post(address(target, code), {"reason": "Because", "once": secrets.token_hex(8), **form})


def do(user, target, code, **form):
    """An action that must succeed."""
    response = send(user, target, code, **form)
    assert response.status_code == 302, text_of(response)
    if target is not None:
        target.refresh_from_db()
    return response


def asked(seat):
    """A seat as the forms about a clock name it."""
    return f"{seat.number}:{seat.prompt}"


def held(seat):
    """A seat as the forms about its player name it."""
    return f"{seat.number}:{seat.user_id or ''}"


def roll_back(user, table, move):
    do(user, table, "roll_back", move=move, seen=rollback.last_move(table))


def plain(text):
    return re.sub("[\u2066-\u2069]", "", text)


def text_of(response):
    """The words of a page's main part."""
    main = response.content.decode().partition("<main")[2].partition("</main>")[0]
    return " ".join(plain(html.unescape(re.sub("<[^>]*>", " ", main))).split())


def heard(user):
    """All that the player's notices say."""
    return plain(" ".join(sentence for item in inbox.latest(user, most=None) for sentence in item.sentences))
