"""Turns the notices that are due into mail: claimed on a lease, checked and worded now, marked only once sent."""

import logging
import secrets
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.mail import transport
from accounts.models import User
from games.models import Notice, Table
from games.notices import mail, owed
from games.notices.recipient import Recipient

logger = logging.getLogger(__name__)

# The sweep rings again for the rest, so one busy player does not keep the worker from everybody else.
_MOST_AT_ONCE = 20


class Batch(NamedTuple):
    """The notices of one mail. Once it has a Message-ID nothing joins it: a mailbox may drop a repeat unread."""

    user: User
    recipient: Recipient | None
    notices: list[Notice]
    message_id: str


def send_due(user_id: int) -> None:
    for _mail in range(_MOST_AT_ONCE):
        due = Notice.objects.filter(user_id=user_id, due_at__lte=timezone.now()).order_by("due_at").first()
        if due is None:
            return
        if (batch := _claim(due)) and not _send(batch):
            return


@transaction.atomic
def _claim(due: Notice) -> Batch | None:
    """Settle a due notice with those that would share its mail: each is dropped, put off, or leased to be sent."""
    alike = Notice.objects.filter(user_id=due.user_id, message_id=due.message_id)
    alike = alike.filter(table_id=due.table_id) if due.table_id else alike.filter(table=None)
    notices = list(alike.filter(due_at__isnull=False).select_for_update().order_by("pk"))
    now = timezone.now()
    if not any(notice.due_at and notice.due_at <= now for notice in notices):
        return None  # Another worker was first.

    user = User.objects.get(pk=due.user_id)
    table = Table.objects.filter(pk=due.table_id).first() if due.table_id and user.gets_mail else None
    recipient = Recipient(user, table, table.seats_in_order()) if table else None
    wanted = [notice for notice in notices if owed.is_wanted(notice, user, recipient)]
    _rows([notice for notice in notices if notice not in wanted]).update(due_at=None)
    if not wanted:
        return None
    if not due.message_id and (ready_at := owed.ready_at(wanted, recipient, now)) > now:
        _rows(wanted).filter(due_at__lte=now).update(due_at=ready_at)
        return None
    message_id = due.message_id or transport.message_id(f"notice.{secrets.token_hex(12)}")
    _rows(wanted).update(due_at=now + transport.LEASE, message_id=message_id)
    return Batch(user, recipient, wanted, message_id)


def _send(batch: Batch) -> bool:
    """False if the mail server is in trouble, which the player's next mail would only meet again."""
    user, notices = batch.user, _rows(batch.notices)
    try:
        subject, plain, html, headers = mail.compose(user, batch.notices, batch.recipient)
        transport.send(user.email, subject, plain, html, headers | {"Message-ID": batch.message_id})
    except transport.AddressRefused as refusal:
        transport.note_refusal(user.pk, user.email)
        notices.update(due_at=None, last_error=str(refusal)[:200])
    except transport.TryLater as trouble:
        logger.warning("Mail for player %s must wait: %s", user.pk, trouble)
        _retry(batch, str(trouble))
        return False
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        # Only the class is kept: an error's text might quote a hidden card.
        logger.exception("Mail for player %s could not be written.", user.pk)
        _retry(batch, type(error).__name__)
    else:
        notices.update(due_at=None, sent_at=timezone.now(), last_error="")
    return True


def _retry(batch: Batch, error: str) -> None:
    retry_at = timezone.now() + transport.back_off(batch.notices[0].attempts + 1)
    _rows(batch.notices).update(due_at=retry_at, attempts=F("attempts") + 1, last_error=error[:200])


def _rows(notices: list[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices])
