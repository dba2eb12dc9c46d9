from typing import Any

from celery import signals
from django.conf import settings

from games.notices import delivery, inbox, linking, polling, routing, sender
from jaliz_site import queues, scheduling
from jaliz_site.scheduling import due_task, periodic_task


@due_task(routing.first_unrouted, queue=queues.IO)
def dispatch(_first_notice_id: int = 0) -> None:
    """Route new notices to their channels, and enqueue the messages and mails that are due."""
    while routing.route_new() == routing.BATCH:
        pass
    for channel_id in sender.due_channels(scheduling.ROWS_AT_ONCE):
        queues.enqueue(send_to_channel.name, channel_id)
    scheduling.queue_due_work(queues.MAIL)


@due_task(delivery.players_with_due_mail, queue=queues.MAIL)
def send_mail(user_id: int) -> None:
    delivery.send_due(user_id)


@due_task(sender.due_channels, queue=queues.IO)
def send_to_channel(channel_id: int) -> None:
    sender.send_due(channel_id)


@due_task(polling.unpolled_bots, queue=queues.IO)
def poll_chat_bot(service: str, bot_name: str = "") -> None:
    """Make one long poll, and queue the next."""
    if service in settings.CHANNELS:
        polling.poll_and_requeue(service, bot_name)


@signals.worker_shutdown.connect
def _let_another_worker_poll(**_signal: Any) -> None:
    polling.release_all()


@periodic_task(seconds=3600)
def tidy() -> None:
    inbox.tidy()
    linking.tidy()
