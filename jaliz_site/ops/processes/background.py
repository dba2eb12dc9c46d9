"""Celery's worker, and the scheduler. A worker runs one task at a time; for more, run more workers."""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.conf import settings

from jaliz_site.celery import app
from jaliz_site.ops.processes.mail_thread import MailThread
from jaliz_site.ops.processes.supervisor import on_stop_signals

logger = logging.getLogger(__name__)


def work(queues: list[str], *, with_mail: bool = False, with_scheduler: bool = False) -> None:
    _be_patient_with_the_broker()
    # Startup has loaded the site already, and Django's checks would only delay the first task.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    state: Any = import_module("celery.worker.state")
    on_stop_signals(lambda: setattr(state, "should_stop", 0))
    worker = app.WorkController(
        hostname=f"{queues[0]}.{os.getpid()}@{socket.gethostname()}",
        queues=queues,
        pool_cls="solo",
        concurrency=1,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    if with_scheduler:
        # A thread, because the process that `celery worker -B` starts outlives a worker that is killed.
        threading.Thread(target=_schedule, name="beat", daemon=True).start()
    else:
        logger.info("Taking tasks from: %s", ", ".join(queues + ["mail"] * with_mail))
    sender = MailThread()
    if with_mail:
        sender.start()
    # Imported here, since it needs the models. Every deployment has a worker for tables, so every channel is served.
    from jaliz_site.ops.processes.channel_threads import ChannelThreads

    channels = ChannelThreads() if "tables" in queues else None
    if channels:
        channels.start()
    try:
        worker.start()
    finally:
        if channels:
            channels.stop()
        if with_mail:
            sender.stop()
    raise SystemExit(worker.exitcode)


def schedule() -> None:
    _be_patient_with_the_broker()
    logger.info("Sweeping every %s s", settings.SWEEP_SECONDS)
    _schedule()


def _schedule() -> None:
    for entry in entries_as_they_fall_due(settings.CELERY_BEAT_SCHEDULE):
        try:
            app.send_task(entry["task"], **entry["options"])
        except Exception as error:  # Whatever the broker raises, the next entry must still be tried.
            logger.warning("The broker did not take the scheduled task %s: %s", entry["task"], error)


def entries_as_they_fall_due(entries: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each at once, and then at its interval. Celery's own scheduler stops for as long as the clock is set back."""
    due = dict.fromkeys(entries, time.monotonic())
    while True:
        name = min(due, key=due.__getitem__)
        time.sleep(max(0, due[name] - time.monotonic()))
        due[name] = time.monotonic() + entries[name]["schedule"]
        yield entries[name]


def _be_patient_with_the_broker() -> None:
    """No player is waiting on this process, and a busy Redis should not be taken for a dead one."""
    if "socket_timeout" in (options := app.conf.broker_transport_options):
        options.update(socket_connect_timeout=2, socket_timeout=5)
