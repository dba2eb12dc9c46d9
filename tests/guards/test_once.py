"""Every form that changes something acts once, however often it is sent."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from tests import make, moderators
from tests.guards import routes
from tests.guards.routes import ROUTES
from tests.guards.world import stored
from tests.services.environment import ROOT
from tests.services.visitor import Page

BY_STAMP = ("table_move", "table_orders", "table_say", "table_hint", "table_undo")
"""Their forms have only the table's stamp."""

SIGN_IN = ("sign_in_link", "admin:login")
"""After these the browser is somebody else's, so it cannot send the same form again."""

# Each of these leaves things as they are the second time, or cannot be sent again by the same visitor.
REPEATABLE = """account/email_confirm account/login account/logout account/password_change account/signup
account/password_reset_from_key accounts/delete admin/sign_in notices/unsubscribe site/languages
accounts/enter_code accounts/confirm_password players/merge lobby/started lobby/claim lobby/friend_link"""


@pytest.mark.parametrize(
    "name", [name for name, route in ROUTES.items() if "seated" in route.write and name not in SIGN_IN]
)
def test_a_form_that_is_sent_twice_changes_nothing_the_second_time(world, name):
    path, form = routes.set_up(name, world)
    browser, form = world.become("seated"), form if name in BY_STAMP else {"form_id": "a", **form}
    first = browser.post(path, form)
    after_one = stored()
    second = browser.post(path, form)
    assert stored() == after_one
    assert name == "account_delete" or second.get("Location") == first.get("Location")


def test_every_form_of_the_pages_around_the_games_has_a_one_time_id():
    lacking = [
        name
        for file in (ROOT / "templates").rglob("*.html")
        if (name := str(file.relative_to(ROOT / "templates").with_suffix(""))) not in REPEATABLE.split()
        for form in re.findall(r'(?s)<form[^>]*method="post".*?(?:</form>|$)', file.read_text())
        if not re.search(r'{% once %}|form_fields|name="once"', form) and name != "admin/action"
    ]
    assert lacking == []


def seat_bot_form(table):
    browser = moderators.browser_of(table.host)
    page = browser.get(table.get_absolute_url())
    return browser, dict(Page("/", 200, {}, page.content).form_with("level").values)


def test_a_bot_is_seated_once_for_each_drawing_of_the_room(db):
    table = make.open_table(size=5)
    for seats in (2, 3):
        browser, form = seat_bot_form(table)
        for headers in ({"HX-Request": "true"}, {"HX-Request": "true"}, {}):
            assert browser.post(f"/t/{table.code}/room/seat-bot/", form, headers=headers).status_code < 400
        assert table.seats.count() == seats


def test_a_form_that_was_refused_can_be_sent_again(db):
    table = make.open_table(size=2)
    browser, form = seat_bot_form(table)
    address = f"/t/{table.code}/room/seat-bot/"
    browser.post(address, {"level": "easy"})
    assert browser.post(address, form).status_code == 409
    table.seats.filter(user=None).delete()
    browser.post(address, form)
    assert table.seats.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_form_that_is_sent_four_times_at_once_acts_once():
    table = make.open_table(size=6)
    _browser, form = seat_bot_form(table)
    browsers, together = [moderators.browser_of(table.host) for _ in range(4)], Barrier(4)

    def send(browser):
        together.wait()
        try:
            return browser.post(f"/t/{table.code}/room/seat-bot/", form)["Location"]
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(send, browsers)) == {table.get_absolute_url()}
    assert table.seats.count() == 2
