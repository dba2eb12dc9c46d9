"""Granian, serving the site through the gateway."""

import resource
import signal
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from jaliz_site.ops.processes.supervisor import die_with_parent

MOST_CONNECTIONS = 10_000


def run(address: str, port: int) -> None:
    _allow_many_connections()
    server = Granian(
        "jaliz_site.wsgi",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=settings.WEB_PROCESSES,
        # Idle and stalled connections count too, and one beyond this number is not accepted.
        backpressure=MOST_CONNECTIONS,
        respawn_failed_workers=True,
        respawn_interval=0.1,
        workers_kill_timeout=5,
        # Its warnings are advice on tuning. With no handler of its own, its errors go to ours.
        log_level=LogLevels.error,
        log_dictconfig={**settings.LOGGING, "loggers": {**settings.LOGGING["loggers"], "_granian": {}}},
    )
    server.serve(target_loader=_load)


def _allow_many_connections() -> None:
    """Raise the open-file limit: each connection takes a descriptor, and shells and systemd default to 1,024."""
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS + 200 if ceiling == resource.RLIM_INFINITY else min(MOST_CONNECTIONS + 200, ceiling)
    if 0 < allowed < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def _load(target: str) -> Callable[..., Any]:
    # Until Granian installs this process's own handlers, it would run the parent's and ignore the signal.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    die_with_parent()
    application = import_module(target).application
    from jaliz_site.ops.processes.gateway import Gateway  # It needs the models, which the line above has loaded.

    return Gateway(application)
