"""Breaks the site while tables play over HTTP, then looks for anything lost. See docs/operators/performance.md."""

import argparse
import json
import os
import signal
import socket
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import count
from random import Random
from threading import Event
from typing import Any, Final

from benchmarks import held_up
from benchmarks.client import CSRF_TOKEN, Connection
from benchmarks.player import CountCalls, Person, PlayedTable
from benchmarks.sites import DATABASES, Bench, bench
from tests.services.environment import wait_until
from tests.services.smtp import SmtpServer

TABLES: Final = 200
SHORT_TABLES: Final = 6
SHORT_LOADS: Final = 0.05
SECONDS_A_TABLE: Final = 10
"""With `LEAST_SECONDS`, the bound on a run. A table that has stalled fails it then."""
LEAST_SECONDS: Final = 400
SLOW_RELAY_SECONDS: Final = 3
STALLED_CLIENTS: Final = 100
HALF_A_FORM: Final = (
    f"POST /accounts/login/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: csrftoken={CSRF_TOKEN}\r\n"
    "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 200\r\n\r\nlogin=Mi"
).encode()
ASKS_FOR_A_MOVE: Final = ("[Your turn]", "[Offers wanted]", "[An event needs you]", "[Your time is running out]")

Fault = Callable[[], Any]


def faults_of(servers: Bench, site: Any, smtp: Any, rng: Random, problems: list[str]) -> dict[str, Fault]:
    """Each is a context, in which something is broken."""

    @contextmanager
    def away(stop: Callable[[], object], start: Callable[[], object]) -> Iterator[None]:
        stop()
        yield
        start()

    def revive(process: Any) -> None:
        """Waits until it is up: were the next fault to take its database, it would rightly refuse to start."""
        process.start()
        if process is site.web:
            process.wait_for(lambda: site.health()[0] == 200, "the site to answer")
        else:
            process.wait_for(lambda: f"[{process.popen.pid}]" in process.output(), "its first line in the log")

    def kill_a_child() -> None:
        with suppress(ProcessLookupError):
            os.kill(rng.choice(sorted(set(site.web.pids()) - {site.web.popen.pid})), signal.SIGKILL)

    @contextmanager
    def stalled_clients() -> Iterator[None]:
        site.web.wait_for(lambda: site.health()[0] == 200, "the site to answer")
        with ExitStack() as stack:
            for _ in range(STALLED_CLIENTS):
                stack.enter_context(socket.create_connection(("127.0.0.1", site.port))).sendall(HALF_A_FORM)
            yield
            try:
                stack.enter_context(closing(Connection(site.port, timeout=20))).ask("/")
            except TimeoutError:
                problems.append("no page was answered while clients stalled")

    @contextmanager
    def slow_relay() -> Iterator[None]:
        smtp.delay = SLOW_RELAY_SECONDS
        yield
        time.sleep(SLOW_RELAY_SECONDS)
        smtp.delay = 0

    def empty_the_folder() -> None:
        for file in site.data_dir.glob("queue/*/*.json"):
            file.unlink(missing_ok=True)

    faults: dict[str, Fault] = {
        f"kill {name}": partial(away, process.kill, partial(revive, process))
        for name, process in site.processes.items()
    }
    faults[f"kill one process of {next(iter(site.processes))}"] = partial(away, kill_a_child, lambda: None)
    faults["take SMTP away"] = partial(away, smtp.stop, smtp.start)
    faults |= {"slow SMTP": slow_relay, "stalled clients": stalled_clients}
    if servers.postgres:
        faults["restart PostgreSQL"] = partial(away, servers.postgres.stop, servers.postgres.start)
        faults["stop Redis"] = partial(away, servers.redis.stop, servers.redis.start)
        faults["empty Redis"] = partial(away, servers.redis.empty, servers.redis.empty)
    else:
        faults["empty the queue"] = partial(away, empty_the_folder, empty_the_folder)
    return faults


def run(database: str, tables: int, *, short: bool = False, seed: int = 1) -> dict[str, Any]:
    """A report, whose `problems` should be empty. A short run has shorter games, and causes each fault once."""
    rng, stop, started = Random(seed), Event(), time.monotonic()
    with SmtpServer() as smtp, bench(database) as servers, ThreadPoolExecutor(tables) as pool:
        site = servers.site(whole=True, web_processes=2, EMAIL_URL=smtp.url, JALIZ_SWEEP_SECONDS=2)
        seated = site.call("benchmarks.probe.audit.seat_tables", tables, short)
        # Counting comes first, since the workers may send a table's first mail before the web server answers.
        calls, problems = _count_calls(smtp), list[str]()
        site.start()
        players = [
            PlayedTable(site.port, each["code"], [Person(*who) for who in each["people"]], calls, stop)
            for each in seated
        ]
        try:
            playing = [pool.submit(table.play) for table in players]
            end = started + max(LEAST_SECONDS, SECONDS_A_TABLE * tables)
            caused = _break_things(faults_of(servers, site, smtp, rng, problems), playing, rng, end, short)
            for table in players:
                table.pause = 0.0
            for future in wait(playing, end - time.monotonic(), FIRST_EXCEPTION).done:
                future.result()
        finally:
            stop.set()
        report = _audit(site, smtp, players)
    report["problems"] += problems + [problem for table in players for problem in table.problems]
    met = sum((table.met for table in players), Counter[str]())
    if database == "sqlite" and met["server errors"]:
        report["problems"].append(f"players met {met['server errors']} server errors")
    seconds = round(time.monotonic() - started)
    return {"database": database, "tables": tables, "seconds": seconds, "faults": caused, "met": met, **report}


def _count_calls(smtp: Any) -> CountCalls:
    """Counts each address's mails that ask for a move. A repeat of one mail counts once."""
    calls: dict[str, set[str]] = defaultdict(set)

    def note(message: Any) -> None:
        if str(message["Subject"]).startswith(ASKS_FOR_A_MOVE):
            calls[message.recipients[0]].add(str(message["Message-ID"]))

    smtp.on_message = note
    return lambda address: len(calls[address])


def _break_things(
    faults: dict[str, Fault], playing: list[Future[None]], rng: Random, end: float, short: bool
) -> Counter[str]:
    """Every fault in a shuffled order, again and again while any table plays."""
    caused = Counter(dict.fromkeys(faults, 0))
    for _round in range(1) if short else count():
        for name in rng.sample(sorted(faults), len(faults)):
            time.sleep(rng.uniform(0.5, 1.5) if short else rng.uniform(3, 9))
            if time.monotonic() > end or all(each.done() for each in playing):
                return caused
            with faults[name]():
                time.sleep(rng.uniform(0.2, 2))
            caused[name] += 1
    return caused


def _audit(site: Any, smtp: Any, players: list[PlayedTable]) -> dict[str, Any]:
    problems = [f"{name} ended by itself" for name, process in site.processes.items() if not process.is_running()]
    try:
        wait_until(lambda: site.call("benchmarks.probe.audit.has_settled"), seconds=180)
    except TimeoutError:
        problems.append("mail is still owed, or the broken table was not set aside")
    site.kill()
    acknowledged = [move for table in players for move in table.acknowledged]
    message_ids = [str(message["Message-ID"]).strip() for message in smtp.messages]
    file = site.folder / "seen.json"
    file.write_text(json.dumps({"acknowledged": acknowledged, "message_ids": message_ids}))
    report: dict[str, Any] = site.call("benchmarks.probe.audit.findings", str(file))
    if (replayed := site.run("verify_games", check=False)).returncode:
        problems.append(replayed.stdout + replayed.stderr)
    if "database is locked" in site.output():
        problems.append("the database was locked")
    return report | {
        "moves_acknowledged": len({form["stamp"] for _user, form in acknowledged}),
        "mails": len(set(message_ids)),
        "mails_repeated": len(message_ids) - len(set(message_ids)),
        "problems": problems + report["problems"],
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--database", choices=DATABASES, help="default: one after the other")
    parser.add_argument("--short", action="store_true", help=f"{SHORT_TABLES} tables, as in the tests")
    parser.add_argument("--seed", type=int, default=1, help="sets the order and timing of the faults")
    parser.add_argument("--only", choices=("faults", "loads"), help="default: the faults, and then the loads")
    given, status = parser.parse_args(), 0
    for database in [given.database] if given.database else DATABASES:
        if given.only != "loads":
            report = run(database, SHORT_TABLES if given.short else TABLES, short=given.short, seed=given.seed)
            print(json.dumps(report), flush=True)
            status |= bool(report["problems"])
        if given.only != "faults":
            report = held_up.run(database, SHORT_LOADS if given.short else 1)
            print(json.dumps(report), flush=True)
            status |= bool(report["problems"] or report["too_slow"])
    return status


if __name__ == "__main__":
    sys.exit(main())
