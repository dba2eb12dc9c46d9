"""The points that a season gives for a game."""

from collections.abc import Sequence

from games.models import Pairing, Table
from games.tables.results import outcome

FOR_FIRST = 120
"""It divides into whole points at every size of table up to 7, ties included."""
AVERAGE = FOR_FIRST // 2


def points(place: int, places: Sequence[int]) -> int:
    """The points for one of a table's places: the share of the others that it beat, a tie counting half.

    So a table of any size gives the same for first, for last and on average.
    """
    beaten, tied = sum(other > place for other in places), places.count(place) - 1
    return round(AVERAGE * (2 * beaten + tied) / (len(places) - 1))


def record(table: Table) -> None:
    """Store what a table's result, as it is now, gives its entrants. Bots and substitutes are left out of account."""
    pairings = list(table.pairings.select_related("entrant"))
    finishes = {each.user_id: each for each in outcome.finishes(table, table.seats_in_order())}
    places = [finishes[pairing.entrant.user_id].place for pairing in pairings if finishes]
    for pairing in pairings:
        if (finish := finishes.get(pairing.entrant.user_id)) is None:
            pairing.outcome, pairing.place, pairing.points = Pairing.Outcome.NO_RESULT, None, AVERAGE
        elif finish.forfeited:
            pairing.outcome, pairing.place, pairing.points = Pairing.Outcome.FORFEIT, len(places), 0
        else:
            pairing.outcome, pairing.points = Pairing.Outcome.PLACED, points(finish.place, places)
            pairing.place = 1 + sum(other < finish.place for other in places)
    Pairing.objects.bulk_update(pairings, ["outcome", "place", "points"])
