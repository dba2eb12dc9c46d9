"""Celery's way in. Each task finds a row that is due and is safe to run twice, late or not at all."""

from celery import shared_task
from django.utils import timezone

from games.models import Heartbeat, Notice
from games.notices import delivery, inbox
from games.play import hints, outages, work
from jaliz_site import doorbell


@shared_task
def attend_table(table_id: int) -> None:
    work.attend(table_id)


@shared_task
def move_bot(table_id: int) -> None:
    work.move_bot(table_id)


@shared_task
def find_hint(table_id: int) -> None:
    hints.find(table_id)


@shared_task
def send_mail(user_id: int) -> None:
    delivery.send_due(user_id)


@shared_task
def tidy() -> None:
    inbox.tidy()


@shared_task
def sweep() -> None:
    """Ring for the mail that is due, and again for every other step, in case its message was lost."""
    outages.beat(Heartbeat.SWEEP)
    outages.site_is_up()
    for table_id in work.due_tables():
        doorbell.ring(attend_table.name, table_id)
    for task, due in ((move_bot, work.due_bots()), (find_hint, hints.due(work.SWEEP_SIZE))):
        # The bots' worker may be stopped or far behind, and ringing again and again would then fill the broker.
        if due and doorbell.unheard(task.name) < work.SWEEP_SIZE:
            for table_id in due:
                doorbell.ring(task.name, table_id)
    owed = Notice.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for user_id in set(owed.values_list("user_id", flat=True)[: work.SWEEP_SIZE]):
        doorbell.ring(send_mail.name, user_id)
