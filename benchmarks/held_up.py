"""Puts one load after another on a site, while a bystander plays Golf against a bot. Part of `benchmarks.faults`."""

import json
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any, Final, NamedTuple

from benchmarks.client import Connection, attribute, new_stamp, update_headers
from benchmarks.sites import bench
from tests.services.environment import wait_until

MOVE_SECONDS: Final = 1
BOT_SECONDS: Final = 5
MOST_MESSAGES: Final = 20
"""However much is due, it is queued as one message; the rest are the periodic tasks and the bystander's own."""


class Request(NamedTuple):
    path: str
    session: str = ""
    form: Mapping[str, str] | None = None
    source: str = "127.0.0.2"


class Bystander:
    def __init__(self, port: int, session: str, codes: list[str]) -> None:
        self.connection, self.session, self.codes = Connection(port), session, codes

    def play_while(self, is_loaded: Callable[[], bool]) -> dict[str, Any]:
        """Its slowest move, and its longest wait for the bot. It plays until the bot has answered at least once."""
        moves, bots = list[float](), list[float]()
        while is_loaded() or not bots:
            time.sleep(0.3)
            page = self._get(self._path)
            if not attribute("prompt", page):
                self._wait_for_the_bot()
                continue
            form = json.loads(self._get(f"/probe/next/{self.codes[0]}/")) | {"stamp": new_stamp()}
            headers = update_headers(attribute("known", page))
            answer = self.connection.expect(200, f"{self._path}move/", self.session, form, headers)
            moves.append(answer.seconds)
            if not attribute("prompt", answer.text):
                bots.append(self._wait_for_the_bot())
        return {"moves": len(moves), "slowest_move": round(max(moves), 2), "slowest_bot": round(max(bots), 2)}

    @property
    def _path(self) -> str:
        return f"/t/{self.codes[0]}/"

    def _get(self, path: str) -> str:
        return self.connection.expect(200, path, self.session).text

    def _wait_for_the_bot(self) -> float:
        started = time.monotonic()
        while not attribute("prompt", page := self._get(self._path)):
            if 'id="result"' in page:
                self.codes.pop(0)
                break
            if time.monotonic() - started > 180:
                raise TimeoutError(f"The bot at {self._path} has not moved.")
            time.sleep(0.2)
        return time.monotonic() - started


def floods(made: dict[str, Any], scale: float) -> Iterator[tuple[str, list[Request]]]:
    """The requests of each are sent all at once."""

    def times(count: int) -> range:
        return range(max(1, round(count * scale)))

    def sign_up(name: str, number: int = 0) -> Request:
        form = {"username": name, "email": f"new{number}@example.org", "password1": made["password"]}
        return Request("/accounts/signup/", f"none{number}", form, f"127.0.1.{number + 1}")

    yield "a name of 500,000 combining marks", [sign_up("a" + "\u0301" * 500_000)]
    yield "a name of 345,000 ligatures", [sign_up("\ufdfa" * 345_000)]
    chat = [{"stamp": new_stamp(), "text": "@" * 500} for _ in times(20)]
    yield "chat lines of 500 @", [Request(made["chat"] + "say/", made["talker"], form) for form in chat]
    yield "sign-ups by different people", [sign_up(f"Newcomer {'abcdefghij'[n] * 3}", n) for n in times(10)]
    yield "replays of a long game", [Request(made["long_game"] + "replay/") for _ in times(100)]
    sign_in = {"login": "Mina", "password": made["password"]}
    yield "right sign-ins", [Request("/accounts/login/", "none", sign_in) for _ in times(40)]
    yield "openapi.json", [Request("/api/v1/openapi.json") for _ in times(330)]


def run(database: str, scale: float = 1) -> dict[str, Any]:
    """`problems` lists what went wrong, and `too_slow` the loads under which the bystander had to wait."""
    found: dict[str, dict[str, Any]] = {}
    with bench(database) as servers:
        site = servers.site(whole=True, web_processes=2)
        made = site.call("benchmarks.probe.loads.set_up", round(5000 * scale))
        site.start()
        bystander = Bystander(site.port, made["bystander"], made["games"])
        found["nothing"] = bystander.play_while(lambda: False)
        for name, requests in floods(made, scale):
            with ThreadPoolExecutor(len(requests)) as pool:
                sent = [pool.submit(_send, site.port, request) for request in requests]
                found[name] = bystander.play_while(partial(_any_unfinished, sent))
            found[name]["statuses"] = sorted({each.result() for each in sent})
        site.call("benchmarks.probe.loads.void_the_first_rated_game")
        found["voiding the first rated game"] = _play_through_backlog(site, bystander)
        site.kill()
        site.call("benchmarks.probe.loads.after_an_outage", round(3000 * scale))
        site.start()
        bystander.connection.close()
        wait_until(lambda: "The site was down" in site.output(), "the outage to be noticed")
        found["starting after an outage"] = _play_through_backlog(site, bystander)
        bystander.connection.close()
    return {
        "database": database,
        "loads": found,
        "problems": [f"{name}: {each}" for name, each in found.items() if _went_wrong(each)],
        "too_slow": [name for name, each in found.items() if _is_too_slow(each)],
    }


def _is_too_slow(figures: dict[str, Any]) -> bool:
    return bool(figures["slowest_move"] > MOVE_SECONDS or figures["slowest_bot"] > BOT_SECONDS)


def _went_wrong(figures: dict[str, Any]) -> bool:
    missed_its_page = any(each >= 500 or each in (403, 404, 413) for each in figures.get("statuses", []))
    return bool(missed_its_page or figures.get("messages", 0) > MOST_MESSAGES)


def _any_unfinished(sent: list[Any]) -> bool:
    return not all(each.done() for each in sent)


def _send(port: int, request: Request) -> int:
    with closing(Connection(port, timeout=600, source=request.source)) as connection:
        return connection.ask(request.path, request.session, request.form).status


def _play_through_backlog(site: Any, bystander: Bystander) -> dict[str, Any]:
    lengths, started = [0], time.monotonic()

    def has_backlog() -> bool:
        kinds, messages = map(int, bystander.connection.expect(200, "/probe/backlog/").text.split())
        lengths.append(messages)
        return bool(kinds or messages)

    return bystander.play_while(has_backlog) | {"seconds": round(time.monotonic() - started), "messages": max(lengths)}
