"""A process supervisor: keeps a few child processes running, and stops them when it exits."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import django
from django.apps import apps

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
GRACE_SECONDS = 8
RESTART_SECONDS = 2
# Forked processes start at once and share memory. On macOS one can crash if its parent has used the network or SQLite.
START_METHOD = "spawn" if sys.platform == "darwin" else "fork"


def choose_start_method() -> None:
    """Set the multiprocessing start method, overriding this Python's default. Child processes inherit it."""
    multiprocessing.set_start_method(START_METHOD, force=True)


def on_stop_signals(action: Callable[[], object]) -> None:
    for number in STOP_SIGNALS:
        # Under nohup, a closed terminal is no reason to stop.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: action())


def exit_on_signals() -> None:
    on_stop_signals(sys.exit)


def die_with_parent() -> None:
    """Exit when the parent process dies, even by SIGKILL: an orphan would keep the port or go on taking tasks."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, name="parent watch", daemon=True).start()


class Supervisor:
    def __init__(self, jobs: dict[str, Callable[[], None]]) -> None:
        self.jobs = jobs
        self.running: dict[str, BaseProcess] = {}
        self.started_at: dict[str, float] = {}
        self.stopping = False

    def run(self, is_ready: Callable[[], bool], on_ready: Callable[[], None]) -> None:
        on_stop_signals(lambda: setattr(self, "stopping", True))
        try:
            for name in self.jobs:
                self._start(name)
            while not self.stopping and not is_ready():
                if ended := self._ended():
                    raise SystemExit(f"jaliz: the {ended[0]} could not start.")
                time.sleep(0.02)
            if not self.stopping:
                on_ready()
            while not self.stopping:
                self._restart_ended()
                # Until a child ends, or it is time to see whether a signal has come.
                wait([process.sentinel for process in self.running.values() if process.is_alive()], timeout=1)
        finally:
            self._stop_all()

    def _start(self, name: str) -> None:
        self.running[name] = multiprocessing.Process(target=_run_job, args=[self.jobs[name]])
        self.running[name].start()
        self.started_at[name] = time.monotonic()

    def _ended(self) -> list[str]:
        return [name for name, process in self.running.items() if not process.is_alive()]

    def _restart_ended(self) -> None:
        for name in self._ended():
            if not self.stopping and time.monotonic() > self.started_at[name] + RESTART_SECONDS:
                logger.warning("The %s ended with status %s; starting another", name, self.running[name].exitcode)
                self._start(name)

    def _stop_all(self) -> None:
        for process in self.running.values():
            process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for process in self.running.values():
            process.join(max(0, deadline - time.monotonic()))
            process.kill()
            process.join()


def _run_job(job: Callable[[], None]) -> None:
    exit_on_signals()
    die_with_parent()
    if not apps.ready:
        django.setup()
    job()
