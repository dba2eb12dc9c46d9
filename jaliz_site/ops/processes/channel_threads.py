"""The threads that every `worker` brings along: one sends to channels, and one for each chat bot polls it.

They look in the database themselves, a few times a second, so a notice needs neither a message nor the sweep.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial

from django.db import Error, close_old_connections, connections

from games.notices import channels, delivery
from games.notices.polling import Poller
from games.notices.sender import Sender
from jaliz_site import queues
from jaliz_site.ops import secret_key

IDLE_SECONDS = 0.5
RETRY_SECONDS = 3
GRACE_SECONDS = 3
MAILS_HURRIED_AT_ONCE = 100
SEND_MAIL = "games.tasks.send_mail"

logger = logging.getLogger(__name__)


class ChannelThreads:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._sender = Sender()
        self._pollers = [Poller(bot) for bot in channels.chat_bots()]
        self._sending = threading.Thread(target=self._send_until_stopped, name="channels", daemon=True)
        self._hurried: set[tuple[int, datetime]] = set()

    def start(self) -> None:
        self._sending.start()
        for poller in self._pollers:
            threading.Thread(target=partial(self._repeat, poller.step), name=poller.service.key, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self._sending.join(GRACE_SECONDS + IDLE_SECONDS)
        for poller in self._pollers:
            with suppress(Error):
                poller.release()

    def _send_until_stopped(self) -> None:
        self._repeat(self._send)
        with suppress(Error):
            self._sender.finish(GRACE_SECONDS)
        connections.close_all()

    def _send(self) -> float:
        self._hurry_mail()
        # A short rest lets a busy site's notices be routed many to a commit.
        return IDLE_SECONDS / 5 if self._sender.step(wait=IDLE_SECONDS) else 0

    def _hurry_mail(self) -> None:
        """Queue the mail that has newly fallen due, once. If that message is lost, the sweep finds it."""
        due = set(delivery.WORK.due().reverse().values_list("user_id", "due_at")[:MAILS_HURRIED_AT_ONCE])
        players = {user_id for user_id, _at in due - self._hurried}
        # While no mail sender runs, its queue must not grow without end.
        if players and queues.queue_length(SEND_MAIL) < MAILS_HURRIED_AT_ONCE:
            for user_id in players:
                queues.enqueue(SEND_MAIL, user_id)
        self._hurried = due

    def _repeat(self, step: Callable[[], float]) -> None:
        while not self._stopping.is_set():
            try:
                close_old_connections()
                secret_key.refresh()
                rest = step()
            except Error as error:
                logger.warning("The %s thread cannot use the database: %s", threading.current_thread().name, error)
                rest = RETRY_SECONDS
            except Exception:
                logger.exception("A step of the %s thread failed.", threading.current_thread().name)
                rest = RETRY_SECONDS
            self._stopping.wait(rest)
