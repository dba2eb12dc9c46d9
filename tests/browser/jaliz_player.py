"""Plays Jaliz through a page by the ids of its controls, so in any language, with or without JavaScript.

table, page = at_table(visit, playing(market="melon bean"), language="fa")
press(page, "#offer1", "#deal")
for moment in moments(page, table):
    assert_sound(page)
"""

import re

from playwright.sync_api import expect

from tests import make

# The first of these that can be pressed leads to an answer to any question.
_NEXT = ("#plant", "#accept", "#deal", "#choose", "#pass", "[id^=pick-]", "button[id^=rank-]", "#hand button")
_FIRST_LIVE = """(selectors) => selectors
  .map((selector) => document.querySelector(`#jaliz ${selector}:not([aria-disabled])`))
  .filter((control) => control?.offsetWidth).map(({ id, name }) => [`#${id}`, name])[0]"""


def at_table(visit, game, seat=0, **browser):
    table = make.seated(game.state)
    return table, visit(make.users(table)[seat], table.get_absolute_url(), **browser)


def _is_pressed(response):
    return "tap=" in response.url or response.url.partition("?")[0].endswith(("/move/", "/orders/"))


def press(page, *controls):
    """Click each control, a selector or a locator, and wait until its answer is on the page."""
    for control in controls:
        target = page.locator(control).first if isinstance(control, str) else control
        with page.expect_response(_is_pressed) if page.evaluate("'htmx' in window") else page.expect_navigation():
            target.click()
        expect(page.locator(".htmx-request")).to_have_count(0)


def tap(page, *names):
    """Press the board's buttons as a player finds them: by role, and by how their name begins."""
    for name in names:
        press(page, page.locator("#board").get_by_role("button", name=re.compile(f"^{name}")).first)


def is_asked(page):
    return bool(page.locator("#sync").get_attribute("data-prompt"))


def is_over(page):
    return page.locator("#result").count() > 0


def caught_up(page, table):
    """Wait until the page shows the table's last move, or a later one."""
    page.wait_for_function(
        "(move) => document.getElementById('sync').dataset.known.split('.')[1] >= move",
        arg=make.fresh(table).last_move,
        polling=50,
    )


def decide(page):
    """Make one move towards answering the page's question. Gives the controls that it pressed."""
    pressed = []
    for _ in range(7):
        found = page.evaluate(_FIRST_LIVE, _NEXT)
        assert found, f"Nothing can be pressed in: {page.locator('#stage').inner_text()}"
        press(page, found[0])
        pressed.append(found[0])
        if found[1] == "move":
            return pressed
    raise AssertionError(f"{pressed} made no move.")


def moments(page, table, seat=0):
    """Play a seat to the game's end, and stop before each of its decisions with the prompt's kind or the event's key.

    The other seats and the table move in this thread, so it needs no worker, and the page stands still at each stop.
    """
    while not make.fresh(table).is_over:
        if prompt := make.prompts(table).get(seat):
            page.evaluate("htmx.trigger('#refresh', 'refresh')")
            caught_up(page, table)
            event = table.read_state().event
            yield event.key if event else str(prompt.kind)
            decide(page)
            expect(page.locator("#refusal")).to_have_count(0)
        else:
            make.step(table)
    caught_up(page, table)
