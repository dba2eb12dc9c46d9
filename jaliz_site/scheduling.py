"""Declares background work. A feature's `tasks.py` uses one of two decorators, and nothing else has to list the task.

    @due_task(SEASONS.due_ids)          # run for each row that is due
    def advance_season(season_id): ...

    @periodic_task(seconds=3600)        # run on a timer
    def tidy(): ...

The sweep finds every due row within seconds. `queues.enqueue` only hurries one.
"""

import logging
import time
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from celery import Task, shared_task
from django.conf import settings
from django.db import InterfaceError, OperationalError

from jaliz_site import queues
from jaliz_site.celery import app

ROWS_AT_ONCE = 100
SLICE_SECONDS = 0.2
"""How long a backlog may keep a worker before other messages have their turn."""
MOST_WAITING = 100
"""The sweep adds nothing to a queue of this length, whose workers are stopped or far behind."""

FindDue = Callable[[int], Sequence[Any]]
Decorator = Callable[[Callable[..., None]], "Task[Any, None]"]

logger = logging.getLogger(__name__)


class DueTask(NamedTuple):
    task: "Task[Any, None]"
    find_due: FindDue


class PeriodicTask(NamedTuple):
    name: str
    seconds: float


_due_tasks: dict[str, list[DueTask]] = {queue: [] for queue in queues.QUEUES}
_periodic_tasks: list[PeriodicTask] = []


def due_task(find_due: FindDue, *, queue: str = queues.TABLES) -> Decorator:
    """Decorator for a task that takes a row's id and must be idempotent. `find_due(most)` lists the due ids."""

    def declare(function: Callable[..., None]) -> "Task[Any, None]":
        task = shared_task(function)
        queues.ROUTES[_name(function)] = queue
        _due_tasks[queue].append(DueTask(task, find_due))
        return task

    return declare


def periodic_task(*, seconds: float, queue: str = queues.TABLES) -> Decorator:
    """A task with no arguments, run when the scheduler starts and then at this interval."""

    def declare(function: Callable[..., None]) -> "Task[Any, None]":
        queues.ROUTES[_name(function)] = queue
        _periodic_tasks.append(PeriodicTask(_name(function), seconds))
        return shared_task(function)

    return declare


def _name(function: Callable[..., None]) -> str:
    return f"{function.__module__}.{function.__name__}"


def due_tasks(queue: str) -> list[DueTask]:
    app.loader.init_worker()  # Imports every tasks.py, once.
    return _due_tasks[queue]


def periodic_tasks() -> list[PeriodicTask]:
    app.loader.init_worker()
    return _periodic_tasks


def queue_due_work(queue: str) -> None:
    """Enqueue the due work of one queue, unless the queue is already too long."""
    due = [(task.name, row) for task, find_due in due_tasks(queue) for row in find_due(ROWS_AT_ONCE)]
    if not due or queues.length(queue) >= MOST_WAITING:
        return
    if queue == queues.IO:
        # These wait for other servers, so each gets a thread.
        for name, row in due:
            queues.enqueue(name, row)
    else:
        queues.enqueue(catch_up.name, queue, time.time() + settings.SWEEP_SECONDS, queue=queue)


@shared_task
def catch_up(queue: str, until: float) -> None:
    """Process a queue's due rows for one time slice, then requeue itself. After `until`, the next sweep takes over.

    A backlog of any size is thus one message, and a new bot's move or event card waits for one slice at the most.
    """
    stop_at = time.monotonic() + SLICE_SECONDS
    batches = [[(task, row) for row in find_due(ROWS_AT_ONCE)] for task, find_due in due_tasks(queue)]
    has_more = any(len(batch) == ROWS_AT_ONCE for batch in batches)
    # One row of each kind in turn, so that no kind waits for another's backlog.
    for turn, steps in enumerate(zip_longest(*batches)):
        if turn and time.monotonic() > stop_at:
            has_more = True
            break
        for task, row in filter(None, steps):
            has_more |= _run_here(task, row)
    if has_more and time.time() < until:
        queues.enqueue(catch_up.name, queue, until, queue=queue)


def _run_here(task: "Task[Any, None]", row: Any) -> bool:
    """Run a task inline. Returns whether it re-enqueued itself for this row, which is then left to the next slice."""
    with queues.buffered() as messages:
        try:
            task(row)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("%s failed for %s.", task.name, row)
        again = queues.QueuedTask(task.name, (row,))
        is_unfinished = again in messages
        messages[:] = [message for message in messages if message != again]
    return is_unfinished
