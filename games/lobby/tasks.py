from games.lobby import finding
from jaliz_site.scheduling import due_task


@due_task(finding.SEEKS.due_ids)
def find_game(seek_id: int) -> None:
    finding.attend(seek_id)
