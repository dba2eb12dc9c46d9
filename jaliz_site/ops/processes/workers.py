"""Celery's workers, and the scheduler that queues the periodic tasks."""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

from celery import signals
from django.db import connections

from jaliz_site import queues, scheduling
from jaliz_site.celery import app
from jaliz_site.ops.processes.supervisor import on_stop_signals

IO_THREADS = 32
IO_GRACE_SECONDS = 3

logger = logging.getLogger(__name__)


def work(*queue_names: str, with_scheduler: bool = False) -> None:
    """Run one task at a time, taking from the queues in turn."""
    if with_scheduler:
        scheduling.periodic_tasks()  # Imported first: the worker cannot start while another thread adds tasks.
        # A thread, because the process that `celery worker -B` starts outlives a worker that is killed.
        threading.Thread(target=schedule, name="beat", daemon=True).start()
    on_stop_signals(_ask_to_stop)
    _run_worker(queue_names, pool_cls="solo", concurrency=1)


def work_on_threads() -> None:
    """Run the tasks of the IO queue side by side."""

    def stop() -> None:
        _ask_to_stop()
        # Celery would wait for every request, and a chat bot's long poll takes twenty seconds.
        timer = threading.Timer(IO_GRACE_SECONDS, _exit_now)
        timer.daemon = True
        timer.start()

    on_stop_signals(stop)
    # Or each idle thread would keep a database connection.
    signals.task_postrun.connect(lambda **_signal: connections.close_all(), weak=False)
    _run_worker([queues.IO], pool_cls="threads", concurrency=IO_THREADS)


def _run_worker(queue_names: Sequence[str], **pool: Any) -> None:
    _be_patient_with_the_broker()
    # Startup has loaded the site already, and Django's checks would only delay the first task.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    worker = app.WorkController(
        hostname=f"{queue_names[0]}.{os.getpid()}@{socket.gethostname()}",
        queues=list(queue_names),
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
        **pool,
    )
    worker.start()
    raise SystemExit(worker.exitcode)


def _ask_to_stop() -> None:
    state: Any = import_module("celery.worker.state")
    state.should_stop = 0


def _exit_now() -> None:
    signals.worker_shutdown.send(sender=None)
    os._exit(0)


def schedule() -> None:
    _be_patient_with_the_broker()
    for name, seconds in tasks_as_they_fall_due(scheduling.periodic_tasks()):
        try:
            # They expire, so that those which pile up while no worker runs are not all done afterwards.
            app.send_task(name, queue=queues.queue_of(name), expires=max(seconds, 60))
        except Exception as error:  # Whatever the broker raises, the next task must still be tried.
            logger.warning("The broker did not take the scheduled task %s: %s", name, error)


def tasks_as_they_fall_due(tasks: Sequence[scheduling.PeriodicTask]) -> Iterator[scheduling.PeriodicTask]:
    """Yield each task at once, then at its interval. Monotonic, as Celery beat stalls if the clock is set back."""
    due = dict.fromkeys(tasks, time.monotonic())
    while True:
        task = min(due, key=due.__getitem__)
        time.sleep(max(0, due[task] - time.monotonic()))
        due[task] = time.monotonic() + task.seconds
        yield task


def _be_patient_with_the_broker() -> None:
    """Raise the broker's socket timeouts: no player waits on this process, and a busy Redis is not a dead one."""
    if "socket_timeout" in (options := app.conf.broker_transport_options):
        options.update(socket_connect_timeout=2, socket_timeout=5)
