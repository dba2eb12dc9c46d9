"""The first turns of each game in Safari's engine and in Firefox, by real clicks on what the guide marks."""

import time

import pytest

from games.models import Move, Origin
from tests.browser import engines

pytestmark = pytest.mark.slow
MOVES = 3
MARKED = "#board button.hinted"
FAULTS = """[
  ...[...document.querySelectorAll("#board button.hinted, #board .mine .golf-card")]
    .map((each) => each.getBoundingClientRect()).filter((box) => box.width && Math.min(box.width, box.height) < 40)
    .map((box) => `a card or control of ${box.width} by ${box.height}`),
  ...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
  ...(document.querySelector("#table:not(.scripted)") ? ["the scripts did not run"] : []),
]"""
IS_READY = f"""document.readyState === "complete" && !document.querySelector(".pressed, .htmx-request")
  && [...document.querySelectorAll("{MARKED}")].some((each) => each.offsetWidth)"""


@pytest.fixture(scope="module")
def webkit():
    with engines.webkit() as browser:
        yield browser


@pytest.fixture(scope="module")
def firefox():
    with engines.firefox() as browser:
        yield browser


def wait_until(browser, condition):
    for _ in range(300):
        if browser.evaluate(condition):
            return
        time.sleep(0.1)
    raise AssertionError(f"Never true: {condition}")


def play_first_turns(browser, address):
    browser.goto(address)
    browser.click("button[id^=learn-]")
    for _ in range(6 * MOVES):
        wait_until(browser, IS_READY)
        assert browser.evaluate(FAULTS) == []
        if Move.objects.filter(origin=Origin.PERSON).count() >= MOVES:
            return
        time.sleep(0.7)  # Sooner would be taken for a double click.
        browser.click(MARKED)
    raise AssertionError("The clicks made too few moves.")


@pytest.mark.parametrize("game", ["golf", "jaliz"])
def test_a_turn_in_webkit(webkit, live_server, worker, game):
    play_first_turns(webkit, f"{live_server.url}/rules/{game}/")
    webkit.goto("about:blank")


@pytest.mark.parametrize("game", ["golf", "jaliz"])
def test_a_turn_in_firefox(firefox, live_server, worker, game):
    play_first_turns(firefox, f"{live_server.url}/rules/{game}/")
    firefox.goto("about:blank")
