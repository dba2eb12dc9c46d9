"""Queueing Celery tasks. The database says what is due, so a lost message only delays work until the next sweep."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

from django.conf import settings
from django.db import transaction

from jaliz_site.celery import app

logger = logging.getLogger(__name__)

# A broker that hangs costs each attempt its timeout, so after one failure this process leaves it alone for a while.
REST_SECONDS = 5
_resting_until = 0.0

Message = tuple[str, tuple[int | str, ...]]
_held: ContextVar[list[Message] | None] = ContextVar("held messages", default=None)


def enqueue(task: str, *args: int | str) -> None:
    """Queue the named task once the transaction commits. Never raises for a broker that is down."""
    transaction.on_commit(partial(_send, task, args))


@contextmanager
def held_back() -> Iterator[list[Message]]:
    """Collect what is enqueued in the block, and send what is left of it at the end. The caller may do some itself."""
    messages: list[Message] = []
    token = _held.set(messages)
    try:
        yield messages
    finally:
        _held.reset(token)
        for task, args in dict.fromkeys(messages):
            _send(task, args)


def uses_redis() -> bool:
    return bool(settings.CELERY_BROKER_URL.startswith("redis"))


def redis_trouble() -> Exception | None:
    """What a ping of Redis raises, if anything."""
    import redis  # A site without Redis never loads it.

    try:
        with redis.Redis.from_url(settings.CELERY_BROKER_URL, socket_connect_timeout=0.5, socket_timeout=0.5) as client:
            client.ping()
    except (redis.RedisError, OSError, ValueError, TypeError) as error:
        return error
    return None


def queue_length(task: str) -> int:
    """How many messages wait in the named task's queue. A broker that is down has none."""
    queue = app.amqp.router.route({}, task)["queue"]
    try:
        with app.connection_or_acquire() as connection:
            return int(queue(connection.default_channel).queue_declare().message_count)
    except Exception as error:
        logger.warning("The broker did not say how long its queue is: %s", error)
        return 0


def _send(task: str, args: tuple[int | str, ...]) -> None:
    global _resting_until
    if (held := _held.get()) is not None:
        held.append((task, args))
        return
    if time.monotonic() < _resting_until:
        return
    try:
        app.send_task(task, args, ignore_result=True)
    except Exception as error:  # The move is already committed: nothing that a broker raises may turn it into a 500.
        _resting_until = time.monotonic() + REST_SECONDS
        logger.warning("The broker did not take %s, so it is left to the sweep: %s", task, error)
