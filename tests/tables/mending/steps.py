"""Pressing the buttons with which a table mends itself."""

import re

from django.test import Client

from accounts.models import User
from tests import make
from tests.moderators import browser_of, text_of
from tests.services.visitor import Page


def family(size=3, game="golf", **terms):
    """A running table of Ava, who joined by a name alone, and one or two with accounts."""
    ava = User.objects.create_user("Ava", name_only=True)
    return make.running(game, [ava, *map(make.player, ["Bea", "Cem"][: size - 1])], **terms)


def seat_of(table, name):
    return next(seat for seat in make.seats(table) if seat.name == name)


def ask(table, user, kind, **form):
    return text_of(browser_of(user).post(f"/t/{table.code}/mend/ask/", {"kind": kind, **form}, follow=True))


def press(browser, page, answer):
    """Press a request's button on a page, which must show it."""
    forms = Page(page, 200, {}, browser.get(page).content).forms
    [form] = [form for form in forms if {"answer": answer} in form.buttons]
    return text_of(browser.post(form.action, dict(form.values) | {"answer": answer}, follow=True))


def answer_at_home(user, answer="yes"):
    return press(browser_of(user), "/", answer)


def claim(table, name="Ava"):
    browser = Client()
    browser.post(f"/join/{table.link}/seat/", {"seat": seat_of(table, name).number})
    return browser


def link_for_a_friend(table, user):
    found = re.search(r"/seat/\w+/", browser_of(user).get(f"/t/{table.code}/mend/").text)
    return found and found[0]


def seat_seen(browser, table):
    """The number of the seat whose cards a browser is shown, if any."""
    page = browser.get(table.get_absolute_url())
    if page.status_code != 200:
        return None
    seat = page.context[[template.name for template in page.templates].index("tables/page.html")]["seat"]
    return seat.number if seat else None
