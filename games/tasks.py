"""Celery's way in. Each task finds a row that is due and is safe to run twice, late or not at all."""

from celery import shared_task
from django.utils import timezone

from games.clocks import outages
from games.models import Heartbeat, Notice
from games.notices import delivery, inbox
from games.workers import hints, steps
from jaliz_site import queues


@shared_task
def attend_table(table_id: int) -> None:
    steps.process_due(table_id)


@shared_task
def move_bot(table_id: int) -> None:
    steps.move_bot(table_id)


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
    for table_id in steps.due_tables():
        queues.enqueue(attend_table.name, table_id)
    for task, due in ((move_bot, steps.due_bots()), (find_hint, hints.due(steps.SWEEP_SIZE))):
        # The bots' worker may be stopped or far behind, and ringing again and again would then fill the broker.
        if due and queues.queue_length(task.name) < steps.SWEEP_SIZE:
            for table_id in due:
                queues.enqueue(task.name, table_id)
    owed = Notice.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for user_id in set(owed.values_list("user_id", flat=True)[: steps.SWEEP_SIZE]):
        queues.enqueue(send_mail.name, user_id)
