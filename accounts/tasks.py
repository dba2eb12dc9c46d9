from celery import shared_task
from django.core.management import call_command

from accounts import guests, limits, once, sign_in_links
from accounts.mail import outbox


@shared_task
def send_letters() -> None:
    outbox.send_due()


@shared_task
def tidy() -> None:
    limits.tidy()
    once.tidy()
    sign_in_links.tidy()
    outbox.tidy()
    call_command("clearsessions")
    guests.clear_idle()
