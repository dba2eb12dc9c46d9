"""The mail sender that a worker brings along: a thread that takes the tasks of the mail queue, and no others.

Waiting for a slow relay holds only this thread. A process would do as well, at the price of some 35 MB.
"""

import logging
import threading
from queue import Empty
from typing import Any

from django.db import close_old_connections

from jaliz_site.celery import app
from jaliz_site.ops import secret_key

IDLE_SECONDS = 0.2
RETRY_SECONDS = 3
GRACE_SECONDS = 5

logger = logging.getLogger(__name__)


class MailThread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="mail", daemon=True)
        self.stopping = threading.Event()

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                self._take_tasks()
            except Exception as error:  # Each broker has errors of its own, and any of them may pass.
                logger.warning("The mail sender lost the broker: %s", error)
                self.stopping.wait(RETRY_SECONDS)

    def stop(self) -> None:
        """Let the mail in hand finish, if it does so soon. Cut off, it would be sent again."""
        self.stopping.set()
        self.join(GRACE_SECONDS)

    def _take_tasks(self) -> None:
        with app.connection_for_read() as broker:
            queue = broker.SimpleQueue(app.amqp.queues["mail"], no_ack=True)  # type: ignore[arg-type]
            while not self.stopping.is_set():
                try:
                    # One at a time, so that other senders can have the rest.
                    message = queue.get_nowait()
                except Empty:
                    self.stopping.wait(IDLE_SECONDS)
                else:
                    _run(message)


def _run(message: Any) -> None:
    try:
        close_old_connections()
        secret_key.refresh()
        args, kwargs, _options = message.decode()
        app.tasks[message.headers["task"]](*args, **kwargs)
    except Exception:
        logger.exception("A task of the mail queue failed.")
