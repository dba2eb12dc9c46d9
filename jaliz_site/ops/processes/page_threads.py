"""The thread pool that renders a web process's pages, with per-client limits so that no visitor can exhaust it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class PageThreads:
    """A fair thread pool: one thread per session, and half the pool per IP address, which a household may share.

    Each page has the process to itself for `head_start` seconds, and a slower one then goes on beside the next.
    """

    def __init__(self, count: int, head_start: float) -> None:
        self.unfinished = 0
        """The pages that are being made, or wait to be."""
        self._pool = ThreadPoolExecutor(count, "page")
        self._head_start, self._starting = head_start, asyncio.Lock()
        self._most_for_an_address = max(1, count // 2)
        # An entry lasts for as long as a request holds it or waits for it.
        self._shares: WeakValueDictionary[tuple[str, ...], asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, make_page: Callable[[], T], address: str, session: str) -> T:
        of_browser = self._shares.setdefault((address, session), asyncio.Semaphore(1))
        of_address = self._shares.setdefault((address,), asyncio.Semaphore(self._most_for_an_address))
        self.unfinished += 1
        try:
            async with of_browser, of_address:
                async with self._starting:
                    page = asyncio.get_running_loop().run_in_executor(self._pool, make_page)
                    if self._head_start:
                        await asyncio.wait([page], timeout=self._head_start)
                return await page
        finally:
            self.unfinished -= 1
