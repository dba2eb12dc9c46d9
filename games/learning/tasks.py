from games.learning import hints, reviews
from jaliz_site import queues
from jaliz_site.scheduling import due_task


@due_task(hints.WORK.due_ids, queue=queues.BOTS)
def find_hint(table_id: int) -> None:
    hints.find(table_id)


@due_task(reviews.WORK.due_ids, queue=queues.BOTS)
def work_on_review(seat_id: int) -> None:
    reviews.work(seat_id)
