"""The people of an evening: their tables, and what their browsers ask for. Run through `Site.call`."""

import asyncio
import gzip
import os
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import Any, Final
from urllib.parse import urlencode

import msgspec
from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from accounts.models import User
from games.bots.contract import Level
from games.models import Notice, Origin, Seat, Table
from games.tables.locking import lock_table
from tests.make import running

GROUP: Final = ("live", "solo", "post")
"""Three friends with a bot, one person against two bots, and one who answers games that are played by mail."""
THINKING_SECONDS: Final = (2, 14)
CHAT_EVERY: Final = 90
HOME_EVERY: Final = 120
POST_EVERY: Final = 30
ARRIVAL_SECONDS: Final = 20
"""Nothing is measured while everybody opens their table. Much quicker, and that rush would run into the measure."""
IDLE_SECONDS: Final = 25
"""After this a connection is opened anew, since the server drops one that is idle for 30."""
CSRF_TOKEN: Final = "c" * 32
_DATA: Final = re.compile(r'data-(version|known|prompt|poll)="([^"]*)"')


def seat_groups(first: int, last: int) -> list[dict[str, Any]]:
    """Three Jaliz tables a group, each dealt from its own seed and played a little way."""
    seated = []
    for number in range(3 * first, 3 * last):
        with transaction.atomic():
            kind = GROUP[number % 3]
            people, bots = {"live": (3, 1), "solo": (1, 2), "post": (4, 0)}[kind]
            users = [_player(f"player{number}x{place}") for place in range(people)]
            table = running("jaliz", users, bots=bots, seed=number, pace_hours=48, public=number % 4 == 0)
            _play_a_little(table, 5 + number * 7 % 30)
            sessions = [(seat.number, sign_in(seat.user)) for seat in table.seats.filter(user__isnull=False)]
            seated.append({"kind": kind, "id": table.pk, "path": table.get_absolute_url(), "sessions": sessions})
            Notice.objects.filter(table=table).update(due_at=None)
    return seated


def sign_in(user: User) -> str:
    """The key of a new session."""
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return str(session.session_key)


def _player(name: str) -> User:
    return User.objects.create(username=name, email=f"{name}@example.org", verified_address=f"{name}@example.org")


def _play_a_little(table: Table, moves: int) -> None:
    with lock_table(table.pk) as locked:
        for _ in range(moves):
            seat, prompt = next(iter(locked.prompts().items()))
            view = locked.view(locked.seats[seat])
            locked.act(seat, table.played.policies.decide(Level.NORMAL, view, prompt, Random(0)), Origin.PERSON)


@dataclass
class Evening:
    port: int
    measured_from: float
    ends_at: float
    times: dict[str, list[float]]
    errors: list[str]
    browsers: Iterator[int] = field(default_factory=count)


class Tab:
    """One person's tab at one table. It has an address of its own, a connection for its poll and one for the rest."""

    def __init__(self, evening: Evening, table: dict[str, Any], seat: int, session: str) -> None:
        self.evening, self.table, self.seat, self.session = evening, table, seat, session
        self.rng = Random(f"{table['id']}:{seat}:{evening.ends_at}")
        self.shown: dict[str, str] = {}
        self.address = "127.1.{}.{}".format(*divmod(next(evening.browsers), 256))
        self.streams: dict[bool, tuple[asyncio.StreamReader, asyncio.StreamWriter, float]] = {}
        self.one_at_a_time = asyncio.Lock()

    async def ask(self, kind: str, path: str, form: dict[str, str] | None = None, *, update: bool = False) -> int:
        body = b"" if form is None else urlencode({"csrfmiddlewaretoken": CSRF_TOKEN, **form}).encode()
        head = f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
        head += f"Cookie: sessionid={self.session}; csrftoken={CSRF_TOKEN}\r\n"
        if update:
            head += f"HX-Request: true\r\nX-Known: {self.shown['known']}\r\n"
        if form is not None:
            head += f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
        started = time.monotonic()
        try:
            status, page = await self._exchange(head.encode() + b"\r\n" + body, is_poll=kind == "poll")
        finally:
            # Also for a request that the evening's end cuts off, so that one with no answer is not left out.
            if started >= self.evening.measured_from:
                self.evening.times[kind].append(time.monotonic() - started)
        if status not in (200, 204, 409):
            self.evening.errors.append(f"{kind}: {status}")
        elif found := dict(_DATA.findall(page)):
            self.shown |= found
        return status

    async def _exchange(self, request: bytes, *, is_poll: bool) -> tuple[int, str]:
        if is_poll not in self.streams or time.monotonic() - self.streams[is_poll][2] > IDLE_SECONDS:
            if is_poll in self.streams:
                self.streams[is_poll][1].close()
            opened = await asyncio.open_connection("127.0.0.1", self.evening.port, local_addr=(self.address, 0))
            self.streams[is_poll] = (*opened, 0)
        reader, writer, _used_at = self.streams[is_poll]
        writer.write(request)
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        length = re.search(rb"content-length: (\d+)", head)
        body = await reader.readexactly(int(length[1])) if length else b""
        if b"transfer-encoding: chunked" in head:
            # Only a poll's empty answer comes this way.
            await reader.readuntil(b"0\r\n\r\n")
        self.streams[is_poll] = reader, writer, time.monotonic()
        return int(head[9:12]), (gzip.decompress(body) if b"content-encoding: gzip" in head else body).decode()

    def close(self) -> None:
        while self.streams:
            self.streams.popitem()[1][1].close()

    async def open_table(self) -> None:
        await self.ask("home", "/")
        await self.ask("table", self.table["path"])

    async def move(self) -> None:
        """What the normal bot would do, worked out here and not by the site."""
        table = Table.objects.only("game", "state").get(pk=self.table["id"])
        _key, rules, policies = table.played
        state = table.read_state()
        for prompt in rules.waiting_for(state):
            if prompt.actor == self.seat:
                action = policies.decide(Level.NORMAL, rules.view(state, self.seat), prompt, self.rng)
                await self._post("move", "move/", move=msgspec.json.encode(action).decode())
                return
        await self.ask("update", self.table["path"], update=True)

    async def _post(self, kind: str, action: str, **fields: str) -> None:
        await self.ask(kind, self.table["path"] + action, {"stamp": f"0.{secrets.token_hex(6)}", **fields}, update=True)

    async def stay(self, *, chats: bool) -> None:
        """Keep the table open: follow it, move after some thought, chat, and look at the home page."""
        await asyncio.sleep(self.rng.uniform(0, ARRIVAL_SECONDS - 1))
        await self.ask("table", self.table["path"])
        await asyncio.gather(self._follow(), self._play(chats=chats))

    async def _follow(self) -> None:
        while True:
            version = self.shown["version"]
            if await self.ask("poll", f"{self.shown['poll']}?v={version}&wait") == 200:
                async with self.one_at_a_time:
                    if self.shown["version"] == version:
                        await self.ask("update", self.table["path"], update=True)

    async def _play(self, *, chats: bool) -> None:
        now = time.monotonic()
        chat_at, home_at = (now + self.rng.uniform(0, every) for every in (CHAT_EVERY, HOME_EVERY))
        # Somebody who is asked on arrival is part of the way through their thinking.
        move_at: float | None = now + self.rng.uniform(0, THINKING_SECONDS[1] * 0.75)
        while True:
            await asyncio.sleep(0.5)
            now = time.monotonic()
            move_at = (move_at or now + self.rng.uniform(*THINKING_SECONDS)) if self.shown["prompt"] else None
            async with self.one_at_a_time:
                if move_at and now > move_at:
                    move_at = None
                    await self.move()
                if chats and now > chat_at:
                    chat_at += CHAT_EVERY
                    await self._post("chat", "say/", text="Who has a melon for me?")
                if now > home_at:
                    home_at += HOME_EVERY
                    await self.open_table()


async def _answer_by_post(tabs: list[Tab]) -> None:
    """Now and then, whoever is asked follows their mail, takes their turn and leaves, so the next is mailed."""
    rng, seats = tabs[0].rng, Seat.objects.filter(table_id=tabs[0].table["id"])
    await asyncio.sleep(rng.uniform(0, POST_EVERY))
    while (number := seats.filter(waiting_since__isnull=False).values_list("number", flat=True).first()) is not None:
        next_visit = time.monotonic() + POST_EVERY
        tab = next(tab for tab in tabs if tab.seat == number)
        await tab.open_table()
        while tab.shown["prompt"]:
            await asyncio.sleep(rng.uniform(1, 3))
            await tab.move()
        tab.close()
        await asyncio.sleep(max(0, next_visit - time.monotonic()))


async def _watch_the_workers(evening: Evening) -> None:
    """How late the oldest bot's move and the oldest mail are, each second."""
    await asyncio.sleep(ARRIVAL_SECONDS)
    while True:
        now = timezone.now()
        for kind, rows, column in (("bots", Table.objects, "bot_due_at"), ("mail", Notice.objects, "due_at")):
            oldest = rows.filter(**{f"{column}__lte": now}).aggregate(oldest=Min(column))["oldest"]
            evening.times[f"late {kind}"].append((now - (oldest or now)).total_seconds())
        await asyncio.sleep(1)


async def _spend(evening: Evening, tables: list[dict[str, Any]]) -> None:
    people, all_tabs = [_watch_the_workers(evening)], []
    for table in tables:
        tabs = [Tab(evening, table, seat, session) for seat, session in table["sessions"]]
        all_tabs += tabs
        people += [_answer_by_post(tabs)] if table["kind"] == "post" else [t.stay(chats=len(tabs) > 1) for t in tabs]
    tasks = [asyncio.create_task(person) for person in people]
    await asyncio.sleep(evening.ends_at - time.monotonic())
    for task in tasks:
        task.cancel()
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    evening.errors += [repr(outcome) for outcome in outcomes if isinstance(outcome, Exception)]
    for tab in all_tabs:
        with suppress(OSError):
            tab.close()


def spend_evening(port: int, file: str, seconds: float) -> dict[str, Any]:
    """Play the tables listed in `file` for that long, once everybody has arrived."""
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    tables = msgspec.json.decode(Path(file).read_bytes())
    # Days have passed since those who play by mail were last here.
    Seat.objects.filter(table__in=[table["id"] for table in tables if table["kind"] == "post"]).update(present_at=None)
    Notice.objects.filter(due_at__isnull=False).update(due_at=None)
    start = time.monotonic() + ARRIVAL_SECONDS
    evening = Evening(port, start, start + seconds, defaultdict(list), [])
    asyncio.run(_spend(evening, tables))
    times = evening.times
    late = {kind: round(max(times.pop(f"late {kind}")), 1) for kind in ("bots", "mail")}
    pages = [took for kind in times if kind != "poll" for took in times[kind]]
    return {
        "p99_ms": {"pages": _p99(pages)},
        "seconds_late": late,
        "a_second": {kind: round(len(took) / seconds, 1) for kind, took in sorted(times.items())},
        "errors": evening.errors[:5],
    }


def _p99(seconds: list[float]) -> int:
    return round(1000 * quantiles(seconds, n=100, method="inclusive")[98]) if len(seconds) > 1 else 10**6
