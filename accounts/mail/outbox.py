"""Account mail is a row first and a message later, so a mail server that is down fails no page and loses nothing."""

import logging
from datetime import timedelta

from django.db.models import F
from django.template.loader import render_to_string
from django.utils import timezone, translation

from accounts.mail import transport
from accounts.mail.wording import Wording
from accounts.models import Letter, User
from jaliz_site.queues import enqueue

logger = logging.getLogger(__name__)

# The links in a letter have expired by then.
KEPT_FOR = timedelta(days=3)
_SENT_AT_ONCE = 20


def post(user: User, address: str, wording: Wording) -> None:
    context = {"mail": wording}
    with translation.override(user.reads):
        Letter.objects.create(
            user=user,
            address=address,
            subject=str(wording.subject),
            text=render_to_string("mail/letter.txt", context).strip() + "\n",
            html=render_to_string("mail/letter.html", context),
        )
    enqueue("accounts.tasks.send_letters")


def send_due() -> None:
    for letter in Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:_SENT_AT_ONCE]:
        row = Letter.objects.filter(pk=letter.pk)
        # Whoever moves the due time holds the lease; if they die, the letter falls due again.
        if not row.filter(due_at=letter.due_at).update(due_at=timezone.now() + transport.LEASE):
            continue
        try:
            _send(letter)
        except transport.TryLater as trouble:
            logger.warning("Account mail %s must wait: %s", letter.pk, trouble)
            retry_at = timezone.now() + transport.back_off(letter.attempts + 1)
            row.update(attempts=F("attempts") + 1, last_error=str(trouble), due_at=retry_at)
            # The next letter would wait out the same timeout, and hold up the worker.
            return
        row.delete()


def tidy() -> None:
    Letter.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _send(letter: Letter) -> None:
    headers = {"Message-ID": transport.message_id(f"account.{letter.token}")}
    try:
        transport.send(letter.address, letter.subject, letter.text, letter.html, headers)
    except transport.AddressRefused:
        transport.note_refusal(letter.user_id, letter.address)
    else:
        User.objects.filter(pk=letter.user_id, refused_address=letter.address).update(refused_address="")
