"""A request sent with an old cookie, and is answered after the session has changed, leaves the sign-in alone."""

from copy import deepcopy

import pytest
from django.test import Client

from accounts import session_store
from tests import make
from tests.lobby.joining.steps import join_by_name, newcomer_at
from tests.people import PASSWORD, member, sign_in, sign_up, signed_in_as

NEW = "turnips at dusk"


def as_visitor(table):
    browser = Client()
    browser.get(f"/join/{table.link}/")
    return browser


def as_member(table):
    sign_in(browser := as_visitor(table), member().name)
    return browser


def as_newcomer(table):
    return newcomer_at(table)[0]


CHANGES = {
    "joining by name": (as_visitor, join_by_name),
    "joining with no cookie": (lambda table: Client(), join_by_name),
    "signing up": (as_visitor, lambda browser, table: sign_up(browser)),
    "signing in": (as_visitor, lambda browser, table: sign_in(browser, member().name)),
    "another account": (
        as_newcomer,
        lambda browser, _: browser.post(sign_in(browser, member().name).url, {"answer": "merge"}),
    ),
    "a first password": (as_newcomer, lambda browser, _: browser.post("/accounts/password/set/", {"password1": NEW})),
    "signing out elsewhere": (as_newcomer, lambda browser, _: browser.post("/accounts/logout/everywhere/")),
    "a new password": (
        as_member,
        lambda browser, _: browser.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": NEW}),
    ),
}


@pytest.mark.parametrize("is_served_first", [True, False])
@pytest.mark.parametrize("change", CHANGES)
def test_a_late_answer_neither_ends_nor_replaces_a_sign_in(change, is_served_first, settings):
    settings.SIGNUP = "invitation"  # So that opening an invitation writes to the session.
    table, other = make.open_table(size=4), make.open_table()
    arrive, act = CHANGES[change]
    browser = arrive(table)
    old_cookies = deepcopy(browser.cookies)

    def send_with_old_cookies():
        pages = [("get", "/manifest.webmanifest"), ("get", f"/join/{other.link}/")]
        for method, path in [*pages, ("post", "/accounts/banner/dismiss/")]:
            (tab := Client()).cookies = deepcopy(old_cookies)
            yield getattr(tab, method)(path)

    answers = list(send_with_old_cookies()) if is_served_first else send_with_old_cookies()
    act(browser, table)
    user = signed_in_as(browser)
    assert user
    for answer in answers:
        browser.cookies.update(answer.cookies)
        assert signed_in_as(browser) == user


def test_a_request_whose_session_ends_while_it_is_served_is_still_answered(client, monkeypatch):
    client.force_login(member())
    save = session_store.SessionStore.save
    monkeypatch.setattr(session_store.SessionStore, "save", lambda session: (session.delete(), save(session)))
    response = client.post("/accounts/banner/dismiss/")
    assert response.status_code == 302 and "sessionid" not in response.cookies


def test_a_renewed_session_outlives_its_first_cookie_and_still_signs_out(client):
    sign_in(client, member().name)
    client.post("/accounts/banner/dismiss/")
    del client.cookies["sessionid"]
    assert signed_in_as(client)
    client.post("/accounts/logout/")
    assert not signed_in_as(client)


def test_a_button_pressed_while_signed_out_leads_to_its_page_after_signing_in(client):
    member()
    asked = client.post("/holiday/end/")
    browser = Client(headers={"Accept": "text/html"})
    page = browser.post(asked.url, {"login": "Mina", "password": PASSWORD}, follow=True)
    assert page.request["PATH_INFO"] == "/holiday/" and "press the button again" in page.text
