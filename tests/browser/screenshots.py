"""Takes the pictures in docs/pictures, from `jaliz serve` with games that bots have played to the middle."""

import shutil
import tempfile
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.services.environment import ROOT
from tests.services.selection import CHROMIUM_NAMES
from tests.services.site import Site

PHONE = {"viewport": {"width": 360, "height": 760}, "device_scale_factor": 1.5, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}


class Picture(NamedTuple):
    game: str
    language: str
    me: str
    browser: dict
    press: tuple = ()


PICTURES = {
    "jaliz": Picture("jaliz", "en", "Shirin", DESKTOP),
    "jaliz-persian": Picture("jaliz", "fa", "شیرین", PHONE),
    "golf-arabic": Picture("golf", "ar", "ليلى", PHONE | {"color_scheme": "dark"}),
    "golf": Picture("golf", "en", "Omid", DESKTOP),
    "orders": Picture("jaliz", "en", "Dariush", PHONE, ("#show-orders", "button[id^=wish-]", "button[id^=spare-]")),
}


def stage(game, language, name):
    """Runs in the site. Gives the table's address and a session's key."""
    from tests import make, moderators

    me = make.player(name, language=language)
    table = make.running(game, [me], bots=3 if game == "jaliz" else 2, seed=4, pace_hours=48)

    def is_worth_seeing(table):
        state = table.read_state()
        if game == "golf":
            return state.turn > 9 and make.waiting(table)
        is_my_move = me in [seat.user for seat in make.waiting(table)]
        return state.round > 3 and state.market and state.market.offers and is_my_move

    make.play_until(table, is_worth_seeing)
    table.seats.update(coached=False, seen_move=table.last_move)
    return table.get_absolute_url(), moderators.browser_of(me).session.session_key


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(folder)
        site.run("migrate")
        staged = {name: site.call("tests.browser.screenshots.stage", *each[:3]) for name, each in PICTURES.items()}
        browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, CHROMIUM_NAMES))))
        with site:
            for name, picture in PICTURES.items():
                path, session = staged[name]
                page = browser.new_page(reduced_motion="reduce", **picture.browser)
                page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
                page.goto(site.url + path)
                page.evaluate("document.fonts.ready.then(() => new Promise((done) => setTimeout(done, 500)))")
                for control in picture.press:
                    page.locator(control).first.dispatch_event("click")
                    page.wait_for_selector(".htmx-request", state="detached")
                page.screenshot(path=ROOT / "docs" / "pictures" / f"{name}.png")
                print(f"docs/pictures/{name}.png")


if __name__ == "__main__":
    main()
