"""People who play a table to its end by pressing what its page offers, and who try again until they get an answer."""

import html
import re
import time
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from random import Random
from threading import Event
from typing import Final
from urllib.parse import urlencode

from benchmarks.client import Answer, Connection, known_in, new_stamp, update_headers

Form = dict[str, str]

DOUBLED: Final = 0.1
"""The share of moves sent twice at the same instant: half as one form, and half as from two tabs."""
# The first of these that the page has leads to an answer, each pressed with this chance.
PREFERRED: Final = {
    "plant": 1.0,
    "offer": 1.0,
    "hand-": 1.0,
    "send-call": 1.0,
    "accept": 1.0,
    "call": 0.1,
    "keep": 1.0,
    "market": 0.5,
    "pick-": 1.0,
    "take": 1.0,
    "rank-": 1.0,
    "pass": 1.0,
    "": 1.0,
}
_BUTTON: Final = re.compile(r"<button ([^>]*)>")
_ATTRIBUTE: Final = re.compile(r"""([\w-]+)=(?:"([^"]*)"|'([^']*)')""")
_BOARD: Final = re.compile(r'<div id="board".*?<div id="clocks"', re.DOTALL)


class GaveUp(Exception):
    """The run is over."""


class Table:
    def __init__(self, port: int, path: str, sessions: Mapping[str, str], pause: float, stop: Event) -> None:
        self.port, self.path, self.sessions, self.pause, self.stop = port, path, sessions, pause, stop
        self.rng, self.known, self.is_over = Random(min(sessions)), "", False
        self.acknowledged: list[tuple[int, Form]] = []
        self.met: Counter[str] = Counter()

    def play(self) -> None:
        with closing(Connection(self.port)) as self.connection:
            while not self.is_over:
                moved = [self._take_turn(int(user), session) for user, session in self.sessions.items()]
                if self.stop.wait(self.rng.uniform(0, 2 * self.pause) + (0 if any(moved) else 0.5 + self.pause)):
                    raise GaveUp(self.path)

    def _take_turn(self, user: int, session: str) -> bool:
        page, moved = self._insist(self.connection, self.path, session).text, False
        while 'data-prompt=""' not in page:
            button, hidden = self._choose(page)
            if button["name"] == "tap":
                query = urlencode({"d": hidden["d"], "tap": button["value"]})
                page = self._insist(self.connection, f"{self.path}?{query}", session).text
            else:
                prompt = {"prompt": hidden["prompt"]} if "prompt" in hidden else {}
                page, moved = self._move(user, session, prompt | {button["name"]: button.get("value", "")}), True
        self.known, self.is_over = known_in(page), 'id="result"' in page
        return moved

    def _choose(self, page: str) -> tuple[Form, Form]:
        board = _BOARD.findall(page)[0]
        buttons = [_attributes(tag) for tag in _BUTTON.findall(board)]
        live = [button for button in buttons if "name" in button]
        hidden = {each["name"]: each["value"] for each in map(_attributes, re.findall("<input ([^>]*)>", board))}
        for start, chance in PREFERRED.items():
            if (found := [each for each in live if each["id"].startswith(start)]) and self.rng.random() < chance:
                return self.rng.choice(found), hidden
        raise RuntimeError(f"{self.path} asks for a move and has no button")

    def _move(self, user: int, session: str, fields: Form) -> str:
        forms, path = [fields | {"stamp": new_stamp()}], self.path + "move/"
        if self.rng.random() < DOUBLED:
            forms.append(self.rng.choice([forms[0], fields | {"stamp": new_stamp()}]))
            self.met["duplicates" if forms[0] == forms[1] else "conflicts"] += 1
            with closing(Connection(self.port)) as second, ThreadPoolExecutor(2) as pool:
                answers = list(pool.map(self._insist, (self.connection, second), [path] * 2, [session] * 2, forms))
        else:
            answers = [self._insist(self.connection, path, session, forms[0])]
        self.acknowledged += [(user, form) for form, answer in zip(forms, answers, strict=True) if answer.status == 200]
        return answers[-1].text

    def _insist(self, connection: Connection, path: str, session: str, form: Form | None = None) -> Answer:
        """The same request again, until it is answered with the table."""
        while not self.stop.is_set():
            try:
                answer = connection.ask(path, session, form, update_headers(self.known))
            except (OSError, HTTPException):
                self.met["no answer"] += 1
            else:
                if answer.status in (200, 409):
                    return answer
                if answer.status < 500:
                    raise RuntimeError(f"{path} answered {answer.status}")
                self.met["server errors"] += 1
            time.sleep(0.5 + self.pause)
        raise GaveUp(self.path)


def _attributes(tag: str) -> Form:
    return {name: html.unescape(double or single) for name, double, single in _ATTRIBUTE.findall(tag)}
