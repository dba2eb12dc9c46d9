"""What a site costs while nothing happens, and how soon an open tab in Chromium shows another's words and moves."""

import argparse
import json
import shutil
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.client import Connection, ScriptedGame, new_stamp, update_headers
from benchmarks.sites import PROBED
from tests.services.site import HttpsSite, Site

# Notes when the page's version changes, by the clock that this process reads too.
WATCH = """() => {
  window.changedAt = {};
  new MutationObserver(() => (changedAt[document.getElementById("sync").dataset.version] ??= Date.now()))
    .observe(document.body, { subtree: true, attributes: true, childList: true });
}"""


def _usage(site: Any) -> tuple[float, int]:
    """The CPU seconds, and the times that a thread has been woken, of all the site's processes so far."""
    threads = [thread for pid in site.web.pids() for thread in Path(f"/proc/{pid}/task").iterdir()]
    counts = [(thread / "schedstat").read_text().split() for thread in threads]
    return sum(int(each[0]) for each in counts) / 1e9, sum(int(each[2]) for each in counts)


def cost_over(site: Any, seconds: int, sleep: Any = time.sleep) -> dict[str, float]:
    before = _usage(site)
    sleep(seconds)
    cpu, wakes = (now - then for now, then in zip(_usage(site), before, strict=True))
    return {
        "percent_of_a_core": round(100 * cpu / seconds, 2),
        "wakes_a_second": round(wakes / seconds, 1),
        "megabytes": round(site.pss_megabytes()),
    }


def idle(seconds: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, HttpsSite(folder).migrated() as site:
        time.sleep(15)
        return cost_over(site, seconds)


def with_a_tab(seconds: int, times: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(folder, **PROBED)
        (staged,) = site.call("benchmarks.probe.stage.for_speed", 1, times, 0, 0)["games"]
        with site, playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
            context = browser.new_context(viewport={"width": 360, "height": 640}, service_workers="block")
            context.add_cookies([{"name": "sessionid", "value": staged["sessions"][0], "url": site.url}])
            page, asked = context.new_page(), list[str]()
            page.on("request", lambda request: asked.append(request.resource_type))
            page.goto(site.url + staged["path"])
            found: dict[str, Any] = cost_over(site, seconds, lambda long: page.wait_for_timeout(1000 * long))
            found["requests_a_minute"] = round(60 * (asked.count("fetch") + asked.count("xhr")) / seconds, 1)
            page.evaluate(WATCH)
            game, rng = ScriptedGame(Connection(site.port), staged), Random(1)

            def say() -> Any:
                form, path = {"stamp": new_stamp(), "text": "Hello"}, staged["path"] + "say/"
                return game.connection.expect(200, path, staged["sessions"][1], form, update_headers(game.known))

            for name, act in (("words_ms", say), ("moves_ms", game.move)):
                waits = []
                for _ in range(times):
                    page.wait_for_timeout(rng.uniform(600, 900))
                    page.evaluate("changedAt = {[document.getElementById('sync').dataset.version]: 0}")
                    sent_at = time.time() * 1000
                    act()
                    while not (shown_at := page.evaluate("Object.values(changedAt).find(Boolean)")):
                        page.wait_for_timeout(150)
                    waits.append(shown_at - sent_at)
                found[name] = {"median": round(median(waits)), "p95": round(quantiles(waits, n=20)[18])}
            game.connection.close()
        return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.waiting", description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, help="of each idle spell (default: %(default)s)")
    parser.add_argument("--times", type=int, default=40, help="chat lines, and moves (default: %(default)s)")
    given = parser.parse_args()
    print("Idle, with Caddy:", json.dumps(idle(given.seconds)), flush=True)
    print("With one tab open:", json.dumps(with_a_tab(given.seconds, given.times)))


if __name__ == "__main__":
    main()
