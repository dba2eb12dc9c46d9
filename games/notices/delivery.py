"""Turns the notices that are due into mail. Each is checked and worded as it goes, and marked only once it is sent."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.mail import sender
from accounts.mail.message import message_id
from accounts.models import User
from games.models import Notice, Table
from games.notices import mail, relevance
from games.notices.recipient import Recipient
from jaliz_site.leases import DueWork, Rows

WORK = DueWork("game mail", Notice, sender.LEASE)


def send_due(user_id: int) -> None:
    _Notices().send_due(user_id=user_id)


def players_with_due_mail(most: int) -> list[int]:
    """The ids of the users with mail due, the longest waiting first."""
    return list(dict.fromkeys(WORK.due().values_list("user_id", flat=True)[:most]))


class _Notices(sender.Outbox):
    work = WORK
    # Once a mail has a Message-ID nothing joins it, since a mailbox may drop a repeat unread.
    grouped_by = ("user_id", "table_id", "message_id")

    def write(self, leased: Rows) -> sender.Outgoing | None:
        due = list(leased.select_related("user"))
        if not due:
            return None
        first, now = due[0], timezone.now()
        user: User = first.user
        pending_alike = Notice.objects.filter(
            due_at__isnull=False, **{name: getattr(first, name) for name in self.grouped_by}
        )
        early = list(pending_alike.exclude(pk__in=[notice.pk for notice in due]))
        for notice in due:
            notice.due_at = now

        table = Table.objects.filter(pk=first.table_id).first() if first.table_id and user.gets_mail else None
        recipient = Recipient(user, table, table.seats_in_order()) if table else None
        notices = sorted(due + early, key=lambda notice: notice.pk)
        wanted = [notice for notice in notices if relevance.is_wanted(notice, user, recipient)]
        _rows([notice for notice in notices if notice not in wanted]).update(due_at=None)
        if not wanted:
            return None

        if not first.message_id and (ready_at := relevance.ready_at(wanted, recipient, now)) > now:
            leased.update(due_at=ready_at, attempts=0)
            return None
        subject, plain, html, headers = mail.compose(user, wanted, recipient)
        headers["Message-ID"] = first.message_id or message_id(f"notice.{secrets.token_hex(12)}")
        with transaction.atomic():
            # Another sender may have leased a notice that fell due just after these. The first to get here sends all.
            still_pending = _rows(wanted).filter(message_id=first.message_id, due_at__isnull=False)
            if still_pending.update(due_at=now + WORK.lease, message_id=headers["Message-ID"]) < len(wanted):
                transaction.set_rollback(True)
                return None
        return sender.Outgoing(_rows(wanted), user.pk, user.email, subject, plain, html, headers)

    def close(self, mail: sender.Outgoing, error: str) -> None:
        mail.rows.update(due_at=None, sent_at=None if error else timezone.now(), last_error=error)


def _rows(notices: list[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices])
