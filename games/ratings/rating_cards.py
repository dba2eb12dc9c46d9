"""What a profile shows of ratings: each game's rating with its graph, and the reader's record against the player."""

from typing import Any, NamedTuple

from django.db.models import Count, F, OuterRef, Q, Subquery

from accounts.models import User
from games.boards import boards
from games.boards.contract import Board
from games.models import Rating, RatingChange, Seat
from games.models.rating import GAMES_UNTIL_ESTABLISHED

GAMES_IN_GRAPH = 100
WIDTH, HEIGHT = 300, 100


class Graph(NamedTuple):
    """A rating over its last games, as points of an SVG line."""

    line: str
    games: int
    first: int
    lowest: int
    highest: int


class RatingCard(NamedTuple):
    board: Board[Any]
    rating: Rating
    games_to_go: int
    """Until it is no longer provisional."""
    graph: Graph


def cards(user: User) -> list[RatingCard]:
    ratings = {rating.game: rating for rating in Rating.objects.filter(user=user)}
    return [
        RatingCard(board, ratings[key], max(0, GAMES_UNTIL_ESTABLISHED - ratings[key].games_with_people), graph)
        for key, board in boards().items()
        if key in ratings and (graph := _graph(user, key))
    ]


def _graph(user: User, game: str) -> Graph | None:
    changes = RatingChange.objects.filter(user=user, game=game).order_by("-ended_at", "-table_id")
    steps = list(changes.values_list("mu_before", "mu")[:GAMES_IN_GRAPH])[::-1]
    if not steps:
        return None
    values = [round(steps[0][0]), *(round(after) for _before, after in steps)]
    lowest, highest = min(values), max(values)
    heights = [(highest - value) / (highest - lowest) if highest > lowest else 0.5 for value in values]
    line = " ".join(f"{WIDTH * game / len(steps):.1f},{HEIGHT * height:.1f}" for game, height in enumerate(heights))
    return Graph(line, len(steps), values[0], lowest, highest)


def record_against(reader: User, other: User, left_out: list[int]) -> list[dict[str, Any]]:
    """For each game, how often the reader has finished above the other player, level and below, but for some seats."""
    seats = Seat.objects.exclude(pk__in=left_out)
    theirs = seats.filter(table=OuterRef("table"), user=other).values("place")
    tallies = (
        seats.filter(user=reader, place__isnull=False)
        .annotate(theirs=Subquery(theirs))
        .filter(theirs__isnull=False)
        .values("table__game")
        .annotate(
            above=Count("pk", filter=Q(place__lt=F("theirs"))),
            level=Count("pk", filter=Q(place=F("theirs"))),
            below=Count("pk", filter=Q(place__gt=F("theirs"))),
        )
        .order_by("table__game")
    )
    return [{**tally, "board": boards()[tally["table__game"]]} for tally in tallies]
