"""Celery's worker and scheduler. A worker runs one task at a time; for more, run more workers."""

import logging
import os
import socket
import threading
from importlib import import_module
from typing import Any

from celery import beat
from django.conf import settings

from jaliz_site.celery import app
from jaliz_site.ops.processes.supervisor import on_stop_signals
from jaliz_site.queues import enqueue

logger = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):
    """Keeps no schedule on disk, and logs one line rather than a hundred when the broker is away."""

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except beat.SchedulingError as error:
            logger.warning("%s", error)


def work(queues: list[str], *, with_scheduler: bool = False) -> None:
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
        threading.Thread(target=_schedule_or_end_the_process, name="beat", daemon=True).start()
    else:
        logger.info("Taking tasks from: %s", ", ".join(queues))
    worker.start()
    raise SystemExit(worker.exitcode)


def schedule() -> None:
    _be_patient_with_the_broker()
    logger.info("Sweeping every %s s", settings.SWEEP_SECONDS)
    _schedule()


def _schedule() -> None:
    # The scheduler waits out one interval first, and after a restart there may be much to catch up on.
    enqueue("games.tasks.sweep")
    beat.Service(app, scheduler_cls=Scheduler).start()


def _schedule_or_end_the_process() -> None:
    try:
        _schedule()
    except Exception:
        logger.exception("The scheduler failed")
    # The supervisor can see only a process end, and then it starts both again.
    os._exit(1)


def _be_patient_with_the_broker() -> None:
    """No player is waiting on this process, and a busy Redis should not be taken for a dead one."""
    if "socket_timeout" in (options := app.conf.broker_transport_options):
        options.update(socket_connect_timeout=2, socket_timeout=5)
