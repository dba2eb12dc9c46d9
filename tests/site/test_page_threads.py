import asyncio
import threading

import pytest

from jaliz_site.ops.processes.page_threads import PageThreads


def make(pages, count=3, head_start=60):
    async def together():
        threads = PageThreads(count, head_start)
        answers = await asyncio.gather(*map(threads.run, pages), return_exceptions=True)
        assert threads.unfinished == 0
        return answers

    return asyncio.run(together())


def test_quick_pages_are_made_in_order_by_one_thread():
    made = []
    make([lambda number=number: made.append((number, threading.get_ident())) for number in range(8)])
    assert made == [(number, made[0][1]) for number in range(8)]


@pytest.mark.parametrize("head_start", [0, 0.01])
def test_a_slow_page_does_not_hold_up_the_next(head_start):
    next_is_made = threading.Event()
    assert make([lambda: next_is_made.wait(20), next_is_made.set], head_start=head_start) == [True, None]


def test_a_page_that_fails_gives_its_thread_back():
    failure, answer = make([lambda: 1 / 0, lambda: "page"], count=1)
    assert (type(failure), answer) == (ZeroDivisionError, "page")
