"""A move that is made with no connection, and choices that are."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.golf.actions import Take
from tests import make
from tests.browser.test_golf import FACE_DOWN, at_table, button

pytestmark = pytest.mark.slow
WAITS = "Your move will be sent"


def pressed_offline(visit):
    table, page = at_table(visit, FACE_DOWN, FACE_DOWN)
    page.route("**/move/", lambda route: route.abort())
    button(page, "Take the 4").click()
    expect(page.locator("#sending")).to_contain_text(WAITS)
    return table, page


@pytest.mark.parametrize("reloads", [False, True])
def test_a_move_made_offline_is_sent_when_the_connection_is_back(visit, reloads):
    table, page = pressed_offline(visit)
    before = table.last_move
    button(page, "Draw a card").click()
    if reloads:
        page.reload()
        expect(page.locator("#sending")).to_contain_text(WAITS)
    page.unroute("**/move/")
    expect(page.locator("#golf-question")).to_have_text("Choose a card to replace with the 4.")
    expect(page.locator("#sending")).to_be_hidden()
    assert make.fresh(table).last_move == before + 1


def test_a_move_whose_turn_has_passed_is_said_not_to_be_made(visit):
    table, page = pressed_offline(visit)
    make.act(table, make.users(table)[0], Take(make.prompts(table)[0].id, cell=0))
    page.unroute("**/move/")
    expect(page.locator("#refusal")).to_contain_text("Your move was not made.")


def test_signing_out_discards_an_unsent_move(visit):
    _, page = pressed_offline(visit)
    page.goto("/accounts/logout/")
    assert "stamp" in page.evaluate("localStorage.unsent")
    page.get_by_role("main").get_by_role("button", name="Sign out").click()
    page.wait_for_function("() => localStorage.unsent === '{}'")


def test_a_choice_shows_offline_and_no_move_goes_past_it_or_with_an_unseen_preview(visit):
    table = make.running()
    page = visit(make.waiting(table)[0].user, table.get_absolute_url())
    page.evaluate(
        """() => { board.innerHTML = `<form hx-get="${location.pathname}">
                     <button id="card" name="tap" value="x" aria-pressed="false">Card</button></form>
                   <form hx-post="${location.pathname}move/"><button id="go" data-preview="a">Go</button></form>`;
                   htmx.process(board); }"""
    )
    choices, moves, choice = [], [], re.compile(r"\?tap=")
    page.route(choice, lambda route: choices.append(route))
    page.route("**/move/", lambda route: moves.append(route))
    page.click("#card")
    page.click("#go")
    choices.pop().abort()
    expect(page.get_by_text("The site cannot be reached")).to_be_visible()
    expect(page.locator("#card")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#go.pressed")).to_have_count(0)

    while not choices:
        page.wait_for_timeout(50)
    page.click("#go")
    page.evaluate("go.dataset.preview = 'b'")
    choices.pop().fulfill(body="")
    expect(page.locator(".pressed")).to_have_count(0)
    assert not moves
