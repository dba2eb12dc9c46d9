"""The outbox for account mail: mail is queued in the database, so an SMTP outage fails no page and loses nothing."""

from datetime import timedelta

from django.template.loader import render_to_string
from django.utils import timezone, translation

from accounts.mail import sender
from accounts.mail.message import message_id
from accounts.mail.wording import Wording
from accounts.models import Letter, User
from jaliz_site.leases import DueWork, Rows
from jaliz_site.queues import enqueue

# The links in a letter have expired by then.
KEPT_FOR = timedelta(days=3)
WORK = DueWork("account mail", Letter, sender.LEASE)


def post(user: User, address: str, wording: Wording, *, language: str = "") -> None:
    """Queue a mail, in the user's language unless `language` is given (for a mail to somebody else)."""
    context = {"mail": wording}
    with translation.override(language or user.translation_code):
        Letter.objects.create(
            user=user,
            address=address,
            subject=str(wording.subject),
            text=render_to_string("mail/letter.txt", context).strip() + "\n",
            html=render_to_string("mail/letter.html", context),
        )
    enqueue("accounts.tasks.send_letters")


def send_due() -> None:
    _Letters().send_due()


def tidy() -> None:
    Letter.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


class _Letters(sender.Outbox):
    work = WORK

    def write(self, leased: Rows) -> sender.Outgoing | None:
        if (letter := leased.first()) is None:
            return None
        headers = {"Message-ID": message_id(f"account.{letter.token}")}
        row = Letter.objects.filter(pk=letter.pk)
        return sender.Outgoing(row, letter.user_id, letter.address, letter.subject, letter.text, letter.html, headers)

    def close(self, mail: sender.Outgoing, error: str) -> None:
        if not error:
            User.objects.filter(pk=mail.user_id, refused_address=mail.address).update(refused_address="")
        mail.rows.delete()
