"""The sweep, which finds due work. Each feature declares its own in its tasks.py; see jaliz_site/scheduling.py."""

from celery import shared_task
from django.conf import settings

from games.models import Heartbeat
from games.tables.clocks import outages, wrong_time
from jaliz_site import queues, scheduling


@scheduling.periodic_task(seconds=settings.SWEEP_SECONDS)
def sweep() -> None:
    """The periodic sweep: enqueue all work that is due, including any whose Celery message was lost."""
    wrong_time.recover()
    outages.beat(Heartbeat.SWEEP)
    outages.site_is_up()
    for queue in queues.QUEUES:
        scheduling.queue_due_work(queue)


@shared_task
def ping(name: str) -> None:
    """Prove to `jaliz doctor` that a worker takes tasks from the queue to which this was sent."""
    outages.beat(name)
