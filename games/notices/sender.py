"""Sends what channels are owed. Each request has a thread of its own, so a slow service holds up no other.

All work on the database stays in the calling thread. A channel is taken on a lease, so that of several senders only
one writes to it at a time, and a delivery is deleted only once its service has taken it.
"""

import logging
import threading
import time
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from queue import Empty, SimpleQueue
from urllib.parse import urlsplit

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games.models import Channel, Delivery
from games.notices import linking, outgoing, routing
from games.notices.channels import SERVICES
from games.notices.channels.contract import Gone, Moved, OffReason, Request, TryLater
from jaliz_site.leases import DueWork

LEASE = timedelta(minutes=1)
DELIVERIES = DueWork("channel messages", Delivery, LEASE)
CHANNELS = DueWork("channels", Channel, LEASE, due_field="free_at")

MOST_REQUESTS = 64
MOST_TO_FAILING = 32
"""Channels that failed last time may use only some of the threads."""
MOST_TO_ONE_HOST = 8
MOST_TO_ONE_HOST_A_SECOND = 25
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
SWITCH_OFF_AFTER = timedelta(days=7)
LEAST_ATTEMPTS = 20
_PREPARED_AT_ONCE = 50

logger = logging.getLogger(__name__)


@dataclass
class Attempt:
    """One message on its way."""

    channel: Channel
    deliveries: list[Delivery]
    failure: Exception | None = None


class Sender:
    def __init__(self) -> None:
        self._under_way: dict[int, Channel] = {}
        self._answered: SimpleQueue[Attempt] = SimpleQueue()
        self._started: deque[tuple[float, str]] = deque()

    def step(self, wait: float = 0) -> bool:
        """Start what is due, then wait up to `wait` seconds for an answer. Returns whether there was any work."""
        worked = bool(routing.route_new() + self._start_due())
        with suppress(Empty):
            attempt = self._answered.get(timeout=0 if worked else wait)
            while True:
                del self._under_way[attempt.channel.pk]
                _record(attempt)
                worked = True
                attempt = self._answered.get_nowait()
        return worked

    def finish(self, seconds: float) -> None:
        """Record the answers that come within this time. A message that is cut off would be sent again."""
        give_up = time.monotonic() + seconds
        with suppress(Empty):
            while self._under_way:
                attempt = self._answered.get(timeout=max(0, give_up - time.monotonic()))
                del self._under_way[attempt.channel.pk]
                _record(attempt)

    def _start_due(self) -> int:
        now, taken = timezone.now(), 0
        owed = DELIVERIES.due().filter(channel__free_at__lte=now, channel__service__in=settings.CHANNELS)
        if not owed.exists():
            return 0
        channels = Channel.objects.filter(pk__in=owed.order_by().values("channel")).only(
            "service", "address", "failing_since"
        )
        for channel in channels.order_by("free_at"):
            if taken < _PREPARED_AT_ONCE and self._has_room_for(channel):
                taken += self._take(channel.pk)
        return taken

    def _has_room_for(self, channel: Channel) -> bool:
        while self._started and self._started[0][0] < time.monotonic() - 1:
            self._started.popleft()
        host, busy = _host(channel), self._under_way.values()
        # A failing channel never takes the last places, of all or of its host's.
        share = MOST_TO_FAILING / MOST_REQUESTS if channel.failing_since else 1
        return (
            channel.pk not in self._under_way
            and len(busy) < MOST_REQUESTS * share
            and Counter(map(_host, busy))[host] < MOST_TO_ONE_HOST * share
            and sum(to == host for _at, to in self._started) < MOST_TO_ONE_HOST_A_SECOND
        )

    def _take(self, channel_id: int) -> bool:
        row = Channel.objects.filter(pk=channel_id)
        if not CHANNELS.due().filter(pk=channel_id).update(free_at=timezone.now() + LEASE):
            return False
        first = DELIVERIES.due().filter(channel=channel_id).select_related("channel__user", "notice").first()
        if first is None or not self._start(first):
            row.update(free_at=timezone.now())
        return True

    def _start(self, first: Delivery) -> bool:
        channel = first.channel
        try:
            if (found := outgoing.prepare(channel, first)) is None:
                return False
            request = SERVICES[channel.service].request(channel, found.message)
        except (OperationalError, InterfaceError):
            raise
        except Gone as gone:
            linking.switch_off(channel, gone.reason)
            return False
        except Exception:
            logger.exception("A message for channel %s could not be written.", channel.pk)
            _put_off([first])
            return False
        self._under_way[channel.pk] = channel
        self._started.append((time.monotonic(), _host(channel)))
        attempt = Attempt(channel, found.deliveries)
        threading.Thread(target=self._send, args=(attempt, request), name="channel", daemon=True).start()
        return True

    def _send(self, attempt: Attempt, request: Request) -> None:
        try:
            from games.notices.channels import transport  # A site that sends nothing never loads it.

            SERVICES[attempt.channel.service].check(transport.post(request))
        except (Gone, Moved, TryLater) as failure:
            attempt.failure = failure
        except Exception as error:  # Its text might quote the address.
            attempt.failure = TryLater(type(error).__name__)
        self._answered.put(attempt)


def _host(channel: Channel) -> str:
    return urlsplit(channel.address).netloc or channel.service


@transaction.atomic
def _record(attempt: Attempt) -> None:
    channel, now = attempt.channel, timezone.now()
    row = Channel.objects.filter(pk=channel.pk)
    match attempt.failure:
        case None:
            outgoing.rows(attempt.deliveries).delete()
            free_at = now + SERVICES[channel.service].gap(channel)
            row.update(free_at=free_at, sent_at=now, failing_since=None, last_error="")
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
    # A chat does not die of silence: its service is down, or the site's own token is wrong.
    may_be_dead = channel.service not in settings.CHAT_BOTS and not trouble.is_ours
    if may_be_dead and attempts >= LEAST_ATTEMPTS and now - since > SWITCH_OFF_AFTER:
        linking.switch_off(channel, OffReason.SILENT)


def _put_off(deliveries: list[Delivery], asked: timedelta | None = None) -> int:
    """Try again after five seconds, then twice as long each time, or when the service asked. Returns the attempts."""
    attempts = max(delivery.attempts for delivery in deliveries) + 1
    wait = min(FIRST_WAIT * 2 ** min(attempts - 1, 12), LONGEST_WAIT)
    if asked and attempts <= 3:
        wait = asked
    outgoing.rows(deliveries).update(attempts=attempts, due_at=timezone.now() + wait)
    return attempts
