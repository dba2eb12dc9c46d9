from django.core.management import call_command

from accounts import guests, limits, once, sign_in_links
from accounts.mail import outbox
from jaliz_site import queues
from jaliz_site.scheduling import due_task, periodic_task


@due_task(outbox.WORK.due_ids, queue=queues.MAIL)
def send_letters(_letter_id: int = 0) -> None:
    """Send the account mail that is due, the oldest first."""
    outbox.send_due()


@periodic_task(seconds=3600)
def tidy() -> None:
    limits.tidy()
    once.tidy()
    sign_in_links.tidy()
    outbox.tidy()
    call_command("clearsessions")
    guests.clear_idle()
