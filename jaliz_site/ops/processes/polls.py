"""Answers the open tables' polls many at a time, with one query. They are nine in ten of a busy site's requests."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, connection

from games.tables import sql

GATHER_SECONDS = 0.04
"""How long a busy process lets polls gather. No answer is stale: the query runs after all of them have arrived."""
MOST_AT_ONCE = 500


class VersionReader:
    def __init__(self, is_busy: Callable[[], object]) -> None:
        self.is_busy = is_busy
        self.thread = ThreadPoolExecutor(1, "poll")
        self.waiting: list[tuple[int, asyncio.Future[int | None]]] = []
        self.reader: asyncio.Task[None] | None = None

    async def version_of(self, table_id: int) -> int | None:
        """None if there is no such table, or the database did not say."""
        answer: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        self.waiting.append((table_id, answer))
        if self.reader is None or self.reader.done():
            self.reader = asyncio.create_task(self._read_for_all())
        return await answer

    async def _read_for_all(self) -> None:
        while self.waiting:
            batch, self.waiting = self.waiting[:MOST_AT_ONCE], self.waiting[MOST_AT_ONCE:]
            ids = list({table_id for table_id, _answer in batch})
            versions = await asyncio.get_running_loop().run_in_executor(self.thread, _versions, ids)
            for table_id, answer in batch:
                if not answer.done():
                    answer.set_result(versions.get(table_id))
            if len(self.waiting) < MOST_AT_ONCE and (len(batch) > 1 or self.is_busy()):
                await asyncio.sleep(GATHER_SECONDS)


def _versions(table_ids: list[int]) -> dict[int, int]:
    try:
        return sql.select_versions(table_ids)
    except Error:
        connection.close()
        return {}
