"""Queueing Celery tasks. The database says what is due, so a lost message only delays work until the next sweep."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction

from jaliz_site.celery import app

TABLES = "tables"
"""Short steps: event cards, deadlines, results and seasons."""
BOTS = "bots"
"""Thinking: bots' moves, hints and reviews."""
MAIL = "mail"
IO = "io"
"""Tasks that mostly wait, and run side by side on threads: push, chat and webhooks."""
QUEUES = (TABLES, BOTS, MAIL, IO)

DEBOUNCE_SECONDS = 0.3
# A broker that hangs costs each attempt its timeout, so after one failure this process leaves it alone for a while.
REST_SECONDS = 5

logger = logging.getLogger(__name__)


class QueuedTask(NamedTuple):
    task: str
    args: tuple[float | str, ...]
    queue: str | None = None
    countdown: float | None = None


ROUTES: dict[str, str] = {}
"""The queue of each task, as its decorator declared it."""
_held: ContextVar[list[QueuedTask] | None] = ContextVar("held messages", default=None)
_resting_until = 0.0
_debounced_until: dict[str, float] = {}


def enqueue(task: str, *args: float | str, queue: str | None = None, countdown: float | None = None) -> None:
    """Queue a task, named by its dotted path, once the transaction commits. Never raises for a broker that is down.

    A `countdown` is only for the IO queue: a worker with one thread would run the task on its timer's.
    """
    transaction.on_commit(partial(_send, QueuedTask(task, args, queue, countdown)))


def enqueue_debounced(task: str) -> None:
    """Queue a task of the IO queue to run in a moment, unless this process has just done so."""

    def send() -> None:
        if time.monotonic() >= _debounced_until.get(task, 0):
            _debounced_until[task] = time.monotonic() + DEBOUNCE_SECONDS
            _send(QueuedTask(task, (), countdown=DEBOUNCE_SECONDS))

    transaction.on_commit(send)


@contextmanager
def buffered() -> Iterator[list[QueuedTask]]:
    """Buffer the messages enqueued in the block, and send them at the end. The caller may remove some from the list."""
    messages: list[QueuedTask] = []
    token = _held.set(messages)
    try:
        yield messages
    finally:
        _held.reset(token)
        for message in dict.fromkeys(messages):
            _send(message)


def uses_redis() -> bool:
    return bool(settings.CELERY_BROKER_URL.startswith("redis"))


def redis_trouble() -> Exception | None:
    """Ping Redis, and return the exception if it fails."""
    import redis  # A site without Redis never loads it.

    try:
        with redis.Redis.from_url(settings.CELERY_BROKER_URL, socket_connect_timeout=0.5, socket_timeout=0.5) as client:
            client.ping()
    except (redis.RedisError, OSError, ValueError, TypeError) as error:
        return error
    return None


def queue_of(task: str) -> str:
    import_module(task.rpartition(".")[0])
    return ROUTES.get(task, TABLES)


def length(queue: str) -> int:
    """How many messages wait in a queue. A broker that is down has none."""
    try:
        with app.connection_or_acquire() as connection:
            declared: Any = app.amqp.queues[queue](connection.default_channel).queue_declare()
            return int(declared.message_count)
    except Exception as error:
        logger.warning("The broker did not say how long its queue is: %s", error)
        return 0


def _send(message: QueuedTask) -> None:
    global _resting_until
    if (held := _held.get()) is not None:
        held.append(message)
        return
    if time.monotonic() < _resting_until:
        return
    queue = message.queue or queue_of(message.task)
    try:
        app.send_task(message.task, message.args, queue=queue, countdown=message.countdown, ignore_result=True)
    except Exception as error:  # The move is already committed: nothing that a broker raises may turn it into a 500.
        _resting_until = time.monotonic() + REST_SECONDS
        logger.warning("The broker did not take %s, so it is left to the sweep: %s", message.task, error)
