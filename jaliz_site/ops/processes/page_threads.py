"""The threads that make a web process's pages, in the order in which they were asked for."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class PageThreads:
    """Each page has the process to itself for `head_start` seconds, and a slower one then goes on beside the next."""

    def __init__(self, count: int, head_start: float) -> None:
        self.head_start = head_start
        self.unfinished = 0
        """The pages that are being made, or wait to be."""
        self._turn = asyncio.Lock()
        # The one last used comes first, since a thread takes memory and a database connection once it has worked.
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(count):
            self._idle.put_nowait(ThreadPoolExecutor(1, "page"))

    async def run(self, make_page: Callable[[], T]) -> T:
        self.unfinished += 1
        try:
            async with self._turn:
                thread = await self._idle.get()
                page = asyncio.get_running_loop().run_in_executor(thread, make_page)
                page.add_done_callback(lambda _page: self._idle.put_nowait(thread))
                if self.head_start:
                    await asyncio.wait([page], timeout=self.head_start)
            return await page
        finally:
            self.unfinished -= 1
