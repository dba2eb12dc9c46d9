from games.moderation import sanctions
from jaliz_site.scheduling import due_task


@due_task(sanctions.expired_suspension_ids)
def end_suspension(sanction_id: int) -> None:
    sanctions.end_expired_suspension(sanction_id)
