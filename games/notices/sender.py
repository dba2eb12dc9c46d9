"""Sends queued messages to channels. Tasks call this on many threads, with a concurrency limit per host.

A channel is leased, so that only one task writes to it at a time. A delivery is deleted once its service accepts it.
"""

import logging
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Min, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts import limits
from games.models import Channel, Delivery
from games.notices import linking, outgoing
from games.notices.channels import SERVICES
from games.notices.channels.contract import Gone, Moved, Request, TryLater
from jaliz_site import queues
from jaliz_site.leases import DueWork

LEASE = timedelta(minutes=1)
DELIVERIES = DueWork("channel messages", Delivery, LEASE)
CHANNELS = DueWork("channels", Channel, LEASE, due_field="free_at")

MOST_TO_ONE_HOST = 8
MOST_TO_FAILING = 4
"""The concurrency limit shared by all channels whose last send failed."""
MOST_TO_ONE_HOST_A_SECOND = 25
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
LONGEST_COUNTDOWN = timedelta(minutes=5)
"""The longest Celery countdown. A message that must wait longer is left to the periodic sweep."""
TELL_OWNER_AFTER = timedelta(days=1)
LEAST_ATTEMPTS = 10

logger = logging.getLogger(__name__)

_lock = threading.Lock()
_threads_in_use: Counter[str] = Counter()
_next_request_at: dict[str, float] = defaultdict(float)


@dataclass
class Attempt:
    """One message on its way."""

    channel: Channel
    deliveries: list[Delivery]
    failure: Exception | None = None


def due_channels(most: int) -> list[int]:
    """The ids of channels with a message due, skipping those whose pool is at its concurrency limit."""
    found: list[int] = []
    taken = _threads_in_use.copy()
    for channel in _due().only("service", "address", "failing_since"):
        pool, size = _pool(channel)
        if taken[pool] < size and len(found) < most:
            taken[pool] += 1
            found.append(channel.pk)
    return found


def send_due(channel_id: int) -> None:
    """Send a channel's next message, and then those of the other due channels in the same pool."""
    if (channel := _due().filter(pk=channel_id).first()) is None:
        return
    with _thread_of(*_pool(channel)) as has_room:
        while has_room and channel:
            _send_next(channel.pk)
            channel = _next_in_pool(channel)


def _due() -> QuerySet[Channel]:
    with_message = DELIVERIES.due().order_by().values("channel")
    return CHANNELS.due().filter(pk__in=with_message, service__in=settings.CHANNELS)


def _host(channel: Channel) -> str:
    return urlsplit(channel.address).netloc or channel.service


def _pool(channel: Channel) -> tuple[str, int]:
    """The name and size of a channel's concurrency pool: its host's, or the one for failing channels."""
    return ("failing", MOST_TO_FAILING) if channel.failing_since else (_host(channel), MOST_TO_ONE_HOST)


def _next_in_pool(channel: Channel) -> Channel | None:
    if channel.failing_since:
        return _due().filter(failing_since__isnull=False).first()
    host = urlsplit(channel.address).netloc
    return _due().filter(failing_since=None, service=channel.service, address__contains=host).first()


@contextmanager
def _thread_of(pool: str, size: int) -> Iterator[bool]:
    """A non-blocking semaphore: count this thread against a pool, and yield whether it is within the limit."""
    with _lock:
        _threads_in_use[pool] += 1
        has_room = _threads_in_use[pool] <= size
    try:
        yield has_room
    finally:
        with _lock:
            _threads_in_use[pool] -= 1


def _send_next(channel_id: int) -> None:
    if not CHANNELS.due().filter(pk=channel_id).update(free_at=timezone.now() + LEASE):
        return
    first = DELIVERIES.due().filter(channel=channel_id).select_related("channel__user", "notice").first()
    if first and (prepared := _prepare(first)):
        _send(*prepared)
    else:
        Channel.objects.filter(pk=channel_id).update(free_at=timezone.now())
    _queue_next_message(channel_id)


def _prepare(first: Delivery) -> tuple[Attempt, Request] | None:
    channel = first.channel
    try:
        if found := outgoing.prepare(channel, first):
            SERVICES[channel.service].reserve(channel)
            return Attempt(channel, found.deliveries), SERVICES[channel.service].request(channel, found.message)
    except (OperationalError, InterfaceError):
        raise
    except limits.LimitReached as limit:
        Delivery.objects.filter(pk=first.pk).update(due_at=timezone.now() + timedelta(seconds=limit.seconds))
    except Gone as gone:
        linking.switch_off(channel, gone.reason)
    except Exception:
        logger.exception("A message for channel %s could not be written.", channel.pk)
        _put_off([first])
    return None


def _send(attempt: Attempt, request: Request) -> None:
    from games.notices.channels import transport  # A site that sends nothing never loads it.

    _keep_to_rate(_host(attempt.channel))
    try:
        SERVICES[attempt.channel.service].check(transport.post(request))
    except (Gone, Moved, TryLater) as failure:
        attempt.failure = failure
    except Exception as error:  # Its text might quote the address.
        attempt.failure = TryLater(type(error).__name__)
    _record(attempt)


def _keep_to_rate(host: str) -> None:
    with _lock:
        start_at = max(time.monotonic(), _next_request_at[host])
        _next_request_at[host] = start_at + 1 / MOST_TO_ONE_HOST_A_SECOND
    time.sleep(max(0, start_at - time.monotonic()))


def _queue_next_message(channel_id: int) -> None:
    waiting = Delivery.objects.filter(channel=channel_id)
    next_at = waiting.aggregate(at=Min(Greatest("due_at", "channel__free_at")))["at"]
    if next_at and (wait := next_at - timezone.now()) < LONGEST_COUNTDOWN:
        queues.enqueue("games.notices.tasks.send_to_channel", channel_id, countdown=max(0, wait.total_seconds()))


@transaction.atomic
def _record(attempt: Attempt) -> None:
    channel, now = attempt.channel, timezone.now()
    row = Channel.objects.filter(pk=channel.pk)
    match attempt.failure:
        case None:
            outgoing.rows(attempt.deliveries).delete()
            free_at = now + SERVICES[channel.service].gap(channel)
            row.update(free_at=free_at, sent_at=now, failing_since=None, last_error="", is_failure_told=False)
        case Gone(reason=reason):
            linking.switch_off(channel, reason)
        case Moved(address=address):
            row.update(address=address, free_at=now + SERVICES[channel.service].gap(channel))
        case TryLater() as trouble:
            _retry(attempt, trouble)


def _retry(attempt: Attempt, trouble: TryLater) -> None:
    channel, now = attempt.channel, timezone.now()
    since = channel.failing_since or now
    logger.warning("Channel %s (%s) must wait: %s", channel.pk, channel.service, trouble)
    Channel.objects.filter(pk=channel.pk).update(
        free_at=now + (trouble.after or timedelta()), failing_since=since, last_error=str(trouble)
    )
    attempts = _put_off(attempt.deliveries, trouble.after)
    if attempts >= LEAST_ATTEMPTS and now - since > TELL_OWNER_AFTER:
        linking.tell_of_failure(channel)


def _put_off(deliveries: list[Delivery], asked: timedelta | None = None) -> int:
    """Schedule a retry, with exponential backoff from 5 s or the service's own delay. Returns the attempt count."""
    attempts = max(delivery.attempts for delivery in deliveries) + 1
    wait = min(FIRST_WAIT * 2 ** min(attempts - 1, 12), LONGEST_WAIT)
    if asked and attempts <= 3:
        wait = asked
    outgoing.rows(deliveries).update(attempts=attempts, due_at=timezone.now() + wait)
    return attempts
