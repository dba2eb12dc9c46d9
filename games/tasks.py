"""The Celery tasks of the games. Each looks for a row that is due, so it is safe to run twice, late or not at all."""

import time

from celery import shared_task

from accounts.mail import outbox
from games.leagues import progress
from games.learning import hints, reviews
from games.lobby import finding
from games.models import Heartbeat
from games.moderation import sanctions
from games.notices import delivery, inbox, linking, polling, sender
from games.players import sign_ins
from games.ratings import updating
from games.tables import steps
from games.tables.clocks import outages, wrong_time
from jaliz_site import queues

BOT_TURN_SECONDS = 0.25
"""How long one table's bots may go on moving before other tables have their turn."""


@shared_task
def attend_table(table_id: int) -> None:
    steps.process_due(table_id)


@shared_task
def move_bot(table_id: int) -> None:
    """Bots' consecutive moves, which would otherwise cost a message each."""
    again, stop_at = (move_bot.name, (table_id,)), time.monotonic() + BOT_TURN_SECONDS
    with queues.held_back() as messages:
        steps.move_bot(table_id)
        while again in messages and time.monotonic() < stop_at:
            messages.remove(again)
            steps.move_bot(table_id)


@shared_task
def find_hint(table_id: int) -> None:
    hints.find(table_id)


@shared_task
def work_on_review(seat_id: int) -> None:
    reviews.work(seat_id)


@shared_task
def rate_result(result_id: int) -> None:
    updating.take_in(result_id)


@shared_task
def update_ratings(cursor_id: int) -> None:
    updating.advance(cursor_id)


@shared_task
def score_result(result_id: int) -> None:
    progress.take_in(result_id)


@shared_task
def attend_season(season_id: int) -> None:
    progress.attend(season_id)


@shared_task
def find_game(seek_id: int) -> None:
    finding.attend(seek_id)


@shared_task
def send_mail(user_id: int) -> None:
    # Somebody is watching their mailbox for a password reset, so it overtakes a backlog of game mail.
    outbox.send_due()
    delivery.send_due(user_id)


@shared_task
def tidy() -> None:
    inbox.tidy()
    linking.tidy()
    sign_ins.clear_idle_newcomers()


@shared_task
def ping(name: str) -> None:
    """Prove to `jaliz doctor` that a worker takes tasks from the queue to which this was sent."""
    outages.beat(name)


@shared_task
def sweep() -> None:
    """Queue the mail that is due, and every other step again, in case its message was lost."""
    wrong_time.recover(
        [
            sender.DELIVERIES,
            sender.CHANNELS,
            polling.POLLERS,
            steps.TABLES,
            steps.BOTS,
            hints.WORK,
            updating.RESULTS,
            updating.CURSORS,
            progress.SEASONS,
            finding.SEEKS,
            reviews.WORK,
            delivery.WORK,
            outbox.WORK,
        ]
    )
    outages.beat(Heartbeat.SWEEP)
    outages.site_is_up()
    sanctions.end_expired_suspensions()
    most = steps.SWEEP_SIZE
    for table_id in steps.due_tables():
        queues.enqueue(attend_table.name, table_id)
    for task, ids in (
        (rate_result, updating.due_results(most)),
        (update_ratings, updating.CURSORS.due_ids(most)),
        (score_result, progress.due_results(most)),
        (attend_season, progress.SEASONS.due_ids(most)),
        (find_game, finding.SEEKS.due_ids(most)),
    ):
        for each in ids:
            queues.enqueue(task.name, each)
    # The other workers may be stopped or far behind, and queueing again and again would then fill the broker.
    _top_up(move_bot.name, steps.BOTS.due_ids(most), most)
    _top_up(find_hint.name, hints.WORK.due_ids(most), most)
    _top_up(work_on_review.name, reviews.WORK.due_ids(most), most)
    players = delivery.players_owed_mail(most)
    _top_up(send_mail.name, players, len(players))


def _top_up(task: str, ids: list[int], unless_waiting: int) -> None:
    if ids and queues.queue_length(task) < unless_waiting:
        for each in ids:
            queues.enqueue(task, each)
