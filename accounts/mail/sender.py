"""The loop that delivers mail, for account mail and game mail alike: lease, write, send, and record the outcome."""

import logging
from abc import ABC, abstractmethod
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Max, Min
from django.utils import timezone

from accounts.mail import transport
from accounts.models import User
from jaliz_site.leases import DueWork, Rows

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=5)
GIVE_UP_AFTER = timedelta(days=3)
"""For a mail that the server keeps refusing. One that finds no server at all waits for as long as it is wanted."""
_LEAST_ATTEMPTS = 5
_LONGEST_WAIT = timedelta(hours=1)
# The next sweep finds the rest, so one busy player does not keep the sender from everybody else.
_MOST_AT_ONCE = 20


class Outgoing(NamedTuple):
    """A composed mail, and the queued rows that it covers."""

    rows: Rows
    user_id: int
    address: str
    subject: str
    plain: str
    html: str
    headers: dict[str, str]


class Outbox(ABC):
    """A mail queue in the database. Its model has `user`, `created_at`, `due_at`, `attempts` and `last_error`."""

    work: DueWork
    grouped_by: tuple[str, ...] = ("pk",)
    """Rows that agree in these fields leave in one mail."""

    @abstractmethod
    def write(self, leased: Rows) -> Outgoing | None:
        """Compose the mail for these leased rows. None if they were dropped or postponed instead."""

    @abstractmethod
    def close(self, mail: Outgoing, error: str) -> None:
        """Take the mail off the queue: it was sent, or failed permanently with `error`."""

    def send_due(self, **which: Any) -> None:
        for _mail in range(_MOST_AT_ONCE):
            group = self.work.due().filter(**which).values(*self.grouped_by).first()
            if group is None:
                return
            self.work.run(self._deliver, **group)

    def _deliver(self, leased: Rows) -> None:
        if (mail := self.write(leased)) is None:
            return
        try:
            with self.work.renewing(mail.rows):
                transport.send(mail.address, mail.subject, mail.plain, mail.html, mail.headers)
        except transport.AddressRefused as refusal:
            User.objects.filter(pk=mail.user_id, email=mail.address).update(refused_address=mail.address)
            self.close(mail, str(refusal)[:200])
        except transport.TryLater as trouble:
            self._retry(mail, trouble)
        else:
            self.close(mail, "")

    def _retry(self, mail: Outgoing, trouble: transport.TryLater) -> None:
        now, error = timezone.now(), str(trouble)[:200]
        so_far = mail.rows.aggregate(attempts=Max("attempts", default=1), since=Min("created_at", default=now))
        if trouble.is_reply and so_far["attempts"] >= _LEAST_ATTEMPTS and now - so_far["since"] > GIVE_UP_AFTER:
            logger.error("Mail for player %s is given up: %s", mail.user_id, trouble)
            self.close(mail, error)
        else:
            logger.warning("Mail for player %s must wait: %s", mail.user_id, trouble)
            mail.rows.update(due_at=now + back_off(so_far["attempts"]), last_error=error)


def back_off(attempts: int) -> timedelta:
    """Exponential backoff after this many failures: one minute, doubling up to an hour."""
    return min(timedelta(minutes=2 ** min(attempts - 1, 10)), _LONGEST_WAIT)
