"""Granian, with the site as a WSGI application."""

import multiprocessing
import signal
from collections.abc import Callable
from importlib import import_module
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from jaliz_site.ops.processes.supervisor import die_with_parent


def run(address: str, port: int) -> None:
    # Whatever this Python's default, the web processes share the site that is already loaded.
    multiprocessing.set_start_method("fork", force=True)
    server = Granian(
        "jaliz_site.wsgi",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=settings.WEB_PROCESSES,
        # Each thread holds a database connection.
        blocking_threads=settings.WEB_THREADS,
        blocking_threads_idle_timeout=600,
        respawn_failed_workers=True,
        respawn_interval=0.1,
        workers_kill_timeout=5,
        # Its warnings are advice on tuning. With no handler of its own, its errors go to ours.
        log_level=LogLevels.error,
        log_dictconfig={**settings.LOGGING, "loggers": {**settings.LOGGING["loggers"], "_granian": {}}},
    )
    server.serve(target_loader=_load)


def _load(target: str) -> Callable[..., Any]:
    # Until Granian installs this process's own handlers, it would run the parent's and ignore the signal.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    die_with_parent()
    return import_module(target).application
