from games.ratings import updating
from jaliz_site.scheduling import due_task


@due_task(updating.due_results)
def rate_result(result_id: int) -> None:
    updating.apply_result(result_id)


@due_task(updating.CURSORS.due_ids)
def update_ratings(cursor_id: int) -> None:
    updating.advance(cursor_id)
