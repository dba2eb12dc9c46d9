"""HTTP as the table's page speaks it: one kept connection, compressed answers, and the headers that htmx adds."""

import gzip
import http.client
import re
import secrets
import time
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote_plus

CSRF_TOKEN = "c" * 32
IDLE_SECONDS = 15
"""After this a connection is opened anew, since the server drops one that is idle for 30."""


class Answer(NamedTuple):
    status: int
    seconds: float
    size: int
    """Of the body as it was sent."""
    text: str
    statements: int


class Connection:
    def __init__(self, port: int, timeout: float = 90, source: str = "127.0.0.1") -> None:
        """Linux has all of 127.0.0.0/8 on loopback, so that `source` can stand for another visitor's address."""
        self._http = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout, source_address=(source, 0))
        self._last_used = 0.0

    def ask(
        self, path: str, session: str = "", form: Mapping[str, str] | None = None, headers: Mapping[str, str] = {}
    ) -> Answer:
        """Raises `OSError` or `HTTPException` if no whole answer comes."""
        sent, body = {"Accept-Encoding": "gzip", **headers}, None
        if session:
            sent["Cookie"] = f"sessionid={session}; csrftoken={CSRF_TOKEN}"
        if form is not None:
            sent["Content-Type"] = "application/x-www-form-urlencoded"
            # Letters beyond ASCII go as they are, which lets the most into a request.
            fields = {"csrfmiddlewaretoken": CSRF_TOKEN, **form}
            body = "&".join(f"{name}={_escaped(value)}" for name, value in fields.items()).encode()
        started = time.perf_counter()
        if started - self._last_used > IDLE_SECONDS:
            self.close()
        self._last_used = started
        try:
            self._http.request("GET" if form is None else "POST", path, body, sent)
            response = self._http.getresponse()
            data = response.read()
        except BaseException:
            self.close()
            raise
        seconds = time.perf_counter() - started
        text = (gzip.decompress(data) if response.getheader("Content-Encoding") else data).decode()
        return Answer(response.status, seconds, len(data), text, int(response.getheader("X-Count", 0)))

    def expect(self, status: int, *request: Any, **more: Any) -> Answer:
        answer = self.ask(*request, **more)
        if answer.status != status:
            raise RuntimeError(f"{request[0]} answered {answer.status}, not {status}: {answer.text[:300]}")
        return answer

    def close(self) -> None:
        self._http.close()


def _escaped(value: str) -> str:
    return re.sub(r"[\x00-\x7f]+", lambda ascii_part: quote_plus(ascii_part[0]), value)


def update_headers(known: str) -> dict[str, str]:
    return {"HX-Request": "true", "X-Known": known}


def attribute(name: str, page: str) -> str:
    """What a table's page tells its script, such as `known` or `prompt`."""
    found = re.search(f'data-{name}="([^"]*)"', page)
    assert found, page[:300]
    return found[1]


def new_stamp() -> str:
    return f"0.{secrets.token_hex(6)}"


class ScriptedGame:
    """A staged game, whose moves are sent one after another by the players whose moves they are."""

    def __init__(self, connection: Connection, staged: Mapping[str, Any]) -> None:
        self.connection, self.staged = connection, staged
        self.known: str = staged["known"]
        self.left: list[tuple[int, str, int]] = list(staged["script"])

    def move(self, *, count: bool = False) -> Answer:
        seat, move, _offers = self.left.pop(0)
        path, form = self.staged["path"] + "move/", {"stamp": new_stamp(), "move": move}
        headers = update_headers(self.known) | ({"X-Count": "1"} if count else {})
        answer = self.connection.expect(200, path, self.staged["sessions"][seat], form, headers)
        self.known = attribute("known", answer.text)
        return answer
