"""Holds long polls open until there is news. They wait on the event loop, while one thread reads all their versions."""

import asyncio
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import Error, connection

from games.tables.middleware import NoNews, Topic

HOLD_SECONDS = 25
"""Less than the half minute after which proxies and mobile networks tend to drop a silent connection."""
KEYS_A_QUERY = 500

Waiting = dict[asyncio.Future[int | None], NoNews]


class LongPolls:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "poll")
        self._waiting: dict[Topic, Waiting] = defaultdict(dict)
        self._readers: dict[Topic, asyncio.Task[None]] = {}

    async def next_version(self, poll: NoNews, client_left: asyncio.Future[Any]) -> int | None:
        """Wait for the page to change. Returns its version then, or the old one; None if the page is gone."""
        news: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        self._waiting[poll.topic][news] = poll
        if poll.topic not in self._readers or self._readers[poll.topic].done():
            self._readers[poll.topic] = asyncio.create_task(self._read_while_any_wait(poll.topic))
        try:
            await asyncio.wait([news, client_left], timeout=HOLD_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self._waiting[poll.topic][news]
        return news.result() if news.done() else poll.version

    async def _read_while_any_wait(self, topic: Topic) -> None:
        while self._waiting[topic]:
            await asyncio.sleep(topic.every_seconds)
            # A poll that arrives during the query may know of a later version than the query finds.
            waiting = list(self._waiting[topic].items())
            keys = list({poll.key for _news, poll in waiting})
            try:
                versions = await asyncio.get_running_loop().run_in_executor(self._thread, _read, topic, keys)
            except Error:
                continue
            for news, poll in waiting:
                if versions.get(poll.key) != poll.version and not news.done():
                    news.set_result(versions.get(poll.key))


def _read(topic: Topic, keys: list[int]) -> dict[int, int]:
    versions: dict[int, int] = {}
    try:
        for start in range(0, len(keys), KEYS_A_QUERY):
            versions |= topic.read_versions(keys[start : start + KEYS_A_QUERY])
    except Error:
        connection.close()
        raise
    return versions
