import asyncio
import threading
import time

from jaliz_site.ops.processes.page_threads import PageThreads


def make(pages, count=4, head_start=0):
    """Each page is (function, address, session)."""

    async def together():
        threads = PageThreads(count, head_start)
        answers = await asyncio.gather(*(threads.run(*page) for page in pages), return_exceptions=True)
        assert threads.unfinished == 0
        return answers

    return asyncio.run(together())


def test_a_browser_with_many_slow_pages_holds_up_nobody_else_in_its_house():
    others_is_made = threading.Event()
    slow = [(lambda: others_is_made.wait(20), "home", "mine")] * 10
    assert make([*slow, (others_is_made.set, "home", "hers")]) == [True] * 10 + [None]


def test_an_address_with_many_sessions_holds_up_no_other_address():
    others_is_made = threading.Event()
    slow = [(lambda: others_is_made.wait(20), "there", str(session)) for session in range(10)]
    assert make([*slow, (others_is_made.set, "here", "")]) == [True] * 10 + [None]


def test_pages_that_end_within_their_head_start_do_not_overlap():
    steps = []

    def page():
        steps.append("begin")
        time.sleep(0.02)
        steps.append("end")

    make([(page, str(address), "") for address in range(4)], head_start=60)
    assert steps == ["begin", "end"] * 4


def test_a_page_that_outlasts_its_head_start_does_not_hold_up_the_next():
    next_is_made = threading.Event()
    pages = [(lambda: next_is_made.wait(20), "here", ""), (next_is_made.set, "there", "")]
    assert make(pages, head_start=0.01) == [True, None]


def test_a_page_that_fails_gives_its_thread_back():
    failure, answer = make([(lambda: 1 / 0, "", ""), (lambda: "page", "", "")], count=1)
    assert (type(failure), answer) == (ZeroDivisionError, "page")
