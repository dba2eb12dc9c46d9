import asyncio
import threading

from jaliz_site.ops.processes.page_threads import PageThreads


def make(pages, count=4):
    """Each page is (function, address, session)."""

    async def together():
        threads = PageThreads(count)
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


def test_a_page_that_fails_gives_its_thread_back():
    failure, answer = make([(lambda: 1 / 0, "", ""), (lambda: "page", "", "")], count=1)
    assert (type(failure), answer) == (ZeroDivisionError, "page")
