import time

from celery import shared_task

from games.tables import steps
from jaliz_site import queues
from jaliz_site.scheduling import due_task

BOT_TURN_SECONDS = 0.25
"""The time slice for one table's consecutive bot moves, before yielding to other tables."""


@due_task(steps.TABLES.due_ids)
def advance_table(table_id: int) -> None:
    """Turn up an event card, send a reminder or act on a deadline."""
    steps.process_due(table_id)


@due_task(steps.tables_with_pending_credit)
def credit_outage(table_id: int) -> None:
    steps.credit_outage(table_id)


@due_task(steps.BOTS.due_ids, queue=queues.BOTS)
def move_bot(table_id: int) -> None:
    """Make bots' consecutive moves, which would otherwise cost a message each."""
    again, stop_at = queues.QueuedTask(move_bot.name, (table_id,)), time.monotonic() + BOT_TURN_SECONDS
    with queues.buffered() as messages:
        steps.move_bot(table_id)
        while again in messages and time.monotonic() < stop_at:
            messages.remove(again)
            steps.move_bot(table_id)


@shared_task
def end_bot_pause(table_id: int) -> None:
    """Queue a paused bot's move. It is a task of its own because only the IO queue can delay one by a countdown."""
    queues.enqueue(move_bot.name, table_id)
