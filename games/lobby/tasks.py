from games.lobby import finding
from games.models import InvitationNote, Status
from jaliz_site.scheduling import due_task, periodic_task


@due_task(finding.SEARCHES.due_ids)
def find_game(search_id: int) -> None:
    finding.match_players(search_id)


@periodic_task(seconds=3600)
def forget_invited_addresses() -> None:
    InvitationNote.objects.exclude(table__status=Status.OPEN).delete()
