"""The people of a fault run. They play a table to its end, try again until they get an answer, and sometimes leave."""

import json
import time
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from random import Random
from threading import Event
from typing import Final, NamedTuple

from benchmarks.client import Answer, Connection, attribute, new_stamp, update_headers

Form = dict[str, str]
CountCalls = Callable[[str], int]
"""How many mails that ask for a move have reached an address."""

DOUBLED: Final = 0.1
"""The share of moves sent twice at the same instant: half as one form, and half as from two tabs."""
DEADLINE_SECONDS: Final = 3
PATIENCE_SECONDS: Final = 150
"""How long somebody who has left waits for their mail, or for their time-out, before it counts as lost."""


class GaveUp(Exception):
    """The run is over."""


class Person(NamedTuple):
    user: int
    session: str
    address: str


class PlayedTable:
    def __init__(self, port: int, code: str, people: list[Person], count_calls: CountCalls, stop: Event) -> None:
        self.port, self.code, self.people, self.count_calls, self.stop = port, code, people, count_calls, stop
        self.path, self.pause = f"/t/{code}/", 2.0
        self.rng, self.known, self.is_over = Random(people[0].user), "", False
        self.acknowledged: list[tuple[int, Form]] = []
        self.met: Counter[str] = Counter()
        self.problems: list[str] = []
        self.calls_before = dict.fromkeys(people, 0)
        """How many such mails each had when they last answered a question."""
        # What somebody does on finding a new question, by the number of such visits so far.
        first, second, third = self.rng.sample(range(8), 3)
        self.absences = {first: self._wait_for_mail, second: self._wait_for_mail, third: self._miss_the_deadline}
        self.visits = 0

    def play(self) -> None:
        with closing(Connection(self.port)) as self.connection:
            while not self.is_over:
                moved = [self._visit(person) for person in self.people]
                self._rest(self.rng.uniform(0, 2 * self.pause) + (0 if any(moved) else 0.5 + self.pause))

    def _visit(self, person: Person) -> bool:
        page, moved = self._page(person), False
        if prompt := attribute("prompt", page):
            if absence := self.absences.get(self.visits):
                absence(person, prompt)
            self.visits += 1
        while attribute("prompt", page):
            self.calls_before[person] = self.count_calls(person.address)
            fields = json.loads(self._insist(self.connection, f"/probe/next/{self.code}/", person.session).text)
            page, moved = self._move(person, fields) if fields else self._page(person), True
        self.known, self.is_over = attribute("known", page), 'id="result"' in page
        return moved

    def _wait_for_mail(self, person: Person, prompt: str) -> None:
        """Judged by the mailbox alone, so a notice that the site never wrote down is missed here too."""
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while self.count_calls(person.address) == self.calls_before[person]:
            self._rest(1)
            if attribute("prompt", self._page(person)) != prompt:
                return
            if time.monotonic() > give_up_at:
                notices = self._insist(self.connection, "/probe/notices/", person.session).text
                self.problems.append(f"{person.address} was never told of {prompt} at {self.path}: {notices}")
                return
        self.met["called by mail"] += 1

    def _miss_the_deadline(self, person: Person, prompt: str) -> None:
        self.calls_before[person] = self.count_calls(person.address)
        form = {"prompt": prompt, "seconds": str(DEADLINE_SECONDS)}
        self._insist(self.connection, f"/probe/shorten-clock/{self.code}/", person.session, form)
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while attribute("prompt", self._page(person)) == prompt:
            self._rest(1)
            if time.monotonic() > give_up_at:
                self.problems.append(f"the deadline of {person.address} at {self.path} passed, and nothing happened")
                return
        self.met["deadlines missed"] += 1

    def _page(self, person: Person) -> str:
        return self._insist(self.connection, self.path, person.session).text

    def _move(self, person: Person, fields: Mapping[str, str]) -> str:
        forms, path, session = [{**fields, "stamp": new_stamp()}], self.path + "move/", person.session
        if self.rng.random() < DOUBLED:
            forms.append(self.rng.choice([forms[0], {**fields, "stamp": new_stamp()}]))
            self.met["duplicates" if forms[0] == forms[1] else "conflicts"] += 1
            with closing(Connection(self.port)) as second, ThreadPoolExecutor(2) as pool:
                answers = list(pool.map(self._insist, (self.connection, second), [path] * 2, [session] * 2, forms))
        else:
            answers = [self._insist(self.connection, path, session, forms[0])]
        accepted = (form for form, answer in zip(forms, answers, strict=True) if answer.status == 200)
        self.acknowledged += [(person.user, form) for form in accepted]
        return answers[-1].text

    def _insist(self, connection: Connection, path: str, session: str, form: Form | None = None) -> Answer:
        """The same request again, until it is answered."""
        while True:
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
            self._rest(0.5 + self.pause)

    def _rest(self, seconds: float) -> None:
        if self.stop.wait(seconds):
            raise GaveUp(self.path)
