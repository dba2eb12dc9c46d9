"""How often each of a company of players has won, in all their games of one kind together."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Count, Q

from games.models import Seat, Status, Table


def wins(table: Table, seats: Sequence[Seat]) -> dict[int, int]:
    """By seat, over the finished games that had exactly these people. Empty for one person among bots."""
    people = {seat.user_id: seat.number for seat in seats if seat.user_id}
    if len(people) < 2:
        return {}
    games = Table.objects.filter(
        pk__in=Seat.objects.filter(user=min(people)).values("table"),
        game=table.game,
        status=Status.FINISHED,
        start_state="",
    )
    together = (
        games.values("pk")
        .annotate(everybody=Count("seats__user"), ours=Count("seats", filter=Q(seats__user__in=people)))
        .filter(everybody=len(people), ours=len(people))
    )
    winners = Seat.objects.filter(table__in=together.values("pk"), place=1).values_list("user", flat=True)
    won = Counter(winners)
    return {number: won[user_id] for user_id, number in people.items()}
