"""A season's standings, worked out from its own rows alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext

from accounts.models import User
from games.models import Pairing, Season
from games.rules.contract import ranks
from jaliz_site.wording import listed

Outcome = Pairing.Outcome
_DECIDED = (Outcome.PLACED, Outcome.FORFEIT)


class Game(NamedTuple):
    """An entrant's part in a round."""

    entrant: int
    round: int
    is_final: bool
    table: int | None
    outcome: str
    place: int | None
    points: int


@dataclass
class Standing:
    """An entrant's line of the standings."""

    user: User
    has_dropped_out: bool
    games: dict[int, Game] = field(default_factory=dict)
    """By round, without the final."""
    final: Game | None = None
    place: int = 0
    points: int = 0
    played: int = 0
    wins: int = 0
    head_to_head: int = 0
    """Times placed above those who are level with them, less times placed below."""
    opponents_points: Fraction = Fraction(0)
    """The mean of their opponents' totals."""

    @property
    def opponents_average(self) -> float:
        """To one decimal place, and whole if it can be."""
        mean = round(self.opponents_points, 1)
        return int(mean) if mean.denominator == 1 else float(mean)

    @property
    def has_won(self) -> bool:
        """Whether they are first, and not merely level with others who won nothing either."""
        return self.place == 1 and bool(self.points or self.final)

    @property
    def order(self) -> tuple[object, ...]:
        """Lower is better. Whoever played a final that has a result is above all who did not."""
        in_final = (0, self.final.place) if self.final and self.final.place else (1, 0)
        return in_final, *self.league_order

    @property
    def league_order(self) -> tuple[int | Fraction, ...]:
        """The same, by the rounds before the final alone."""
        return -self.points, -self.wins, -self.head_to_head, -self.opponents_points


def standings(season: Season) -> list[Standing]:
    """The best first. Those level on everything share a place, and are listed in the order in which they entered."""
    entrants = season.entrants.select_related("user").order_by("pk")
    lines = {entrant.pk: Standing(entrant.user, entrant.dropped_at is not None) for entrant in entrants}
    rows = (
        Pairing.objects.filter(round__season=season)
        .order_by("round__number", "pk")
        .values_list("entrant", "round__number", "round__is_final", "table", "outcome", "place", "points")
    )
    tables = defaultdict(list)
    for game in map(Game._make, rows):
        if (line := lines.get(game.entrant)) is None:  # Entered and paired between the two queries.
            continue
        if game.is_final:
            line.final = game
            continue
        line.games[game.round] = game
        line.points += game.points
        if game.outcome in _DECIDED:
            line.played += 1
            line.wins += game.outcome == Outcome.PLACED and game.place == 1
            tables[game.table].append(game)
    finalists = [line for line in lines.values() if line.final]
    if all(line.final and line.final.outcome == Outcome.FORFEIT for line in finalists):
        for line in finalists:
            line.final = None
    for line in lines.values():
        _break_ties(line, lines, tables)
    ordered = sorted(lines.values(), key=lambda line: line.order)
    for line, place in zip(ordered, ranks([line.order for line in ordered]), strict=True):
        line.place = place
    return ordered


def _break_ties(line: Standing, lines: dict[int, Standing], tables: dict[int | None, list[Game]]) -> None:
    totals = []
    for own in (game for game in line.games.values() if game.outcome in _DECIDED):
        for other in (game for game in tables[own.table] if game.entrant != own.entrant):
            opponent = lines[other.entrant]
            totals.append(opponent.points)
            if (opponent.points, opponent.wins) == (line.points, line.wins):
                line.head_to_head += (own.points > other.points) - (own.points < other.points)
    line.opponents_points = Fraction(sum(totals), len(totals) or 1)


def champions(names: Sequence[str]) -> str:
    """Who has won a season, in a sentence."""
    if not names:
        return gettext("Nobody scored, so there is no champion.")
    sentence = gettext("%(names)s is the champion!") if len(names) == 1 else gettext("%(names)s are the champions!")
    return sentence % {"names": listed(names)}
