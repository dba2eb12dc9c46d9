"""The first turns of each game in Safari's engine and in Firefox, by real clicks on what the guide marks."""

import os
import shutil
import subprocess
import time

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from games.models import Move, Origin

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
IS_READY = f"""!document.querySelector(".pressed, .htmx-request")
  && [...document.querySelectorAll("{MARKED}")].some((each) => each.offsetWidth)"""


class WebKit:
    def __init__(self, driver):
        self.driver, self.goto = driver, driver.get

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, selector):
        shown = next(each for each in self.driver.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed())
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", shown)
        shown.click()


class Firefox:
    def __init__(self, page):
        self.page, self.goto, self.evaluate = page, page.goto, page.evaluate

    def click(self, selector):
        self.page.locator(f"{selector}:visible").first.click()


@pytest.fixture(scope="module")
def webkit():
    read, write = os.pipe()
    screen = subprocess.Popen(["Xvfb", "-displayfd", str(write), "-nolisten", "tcp"], pass_fds=[write])
    os.close(write)
    with os.fdopen(read) as told, pytest.MonkeyPatch.context() as patch:
        # Selenium then fetches and sends nothing.
        for name, value in {
            "DISPLAY": f":{told.readline().strip()}",
            "SE_OFFLINE": "true",
            "SE_AVOID_STATS": "true",
        }.items():
            patch.setenv(name, value)
        try:
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                driver.set_window_size(450, 800)
                yield WebKit(driver)
        finally:
            screen.terminate()
            screen.wait()


@pytest.fixture(scope="module")
def firefox(playwright):
    """Debian's own Firefox, which Playwright drives by WebDriver BiDi."""
    browser = playwright.firefox.launch(channel="moz-firefox", executable_path=shutil.which("firefox-esr"))
    # It cannot emulate media features, so none is asked for.
    as_it_is = dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")
    yield Firefox(browser.new_page(viewport={"width": 360, "height": 640}, **as_it_is))
    browser.close()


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
