"""How one game changes its players' ratings. It is pure, and every stored rating depends on its numbers."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from games.models.rating import FIRST_RATING

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

# openskill's usual proportions, times 30. Of two settled players 400 apart, the stronger wins about 9 games in 10.
FIRST_SIGMA = 250.0
BETA = 125.0
TAU = 5.0

BOT_SIGMA = 50.0
LEAST_SIGMA_FROM_BOTS = 150.0
"""Games against bots alone leave a rating this uncertain, so that games with people can still correct it quickly."""
_USUAL_BOTS = {"easy": 950.0, "normal": 1500.0, "strong": 1650.0}
_BOTS = {"jaliz": _USUAL_BOTS | {"strong": 2000.0}}
"""Set from the shares of wins between the levels, which docs/developers/bots.md gives."""


class Strength(NamedTuple):
    """The estimate of a player's strength at one game: mean `mu` and uncertainty `sigma`."""

    mu: float = FIRST_RATING
    sigma: float = FIRST_SIGMA
    lost_to_bots: float = 0.0
    games: int = 0
    games_with_people: int = 0


class Finisher(NamedTuple):
    """A seat of a rated game: a person's, or a bot's of that level."""

    place: int
    user_id: int | None = None
    level: str = ""
    forfeited: bool = False


def bot_rating(game: str, level: str) -> float:
    return _BOTS.get(game, _USUAL_BOTS)[level]


def at_the_start(finishers: Sequence[Finisher], before: Mapping[int, Strength]) -> dict[int, Strength]:
    """Each person's strength going into the game. A first game with people drops any rating gained from bots."""
    people = {each.user_id: before.get(each.user_id, Strength()) for each in finishers if each.user_id}
    for user_id, old in people.items():
        if len(people) > 1 and not old.games_with_people:
            mu = min(old.mu, FIRST_RATING)
            people[user_id] = old._replace(mu=mu, lost_to_bots=FIRST_RATING - mu)
    return people


def rate(game: str, finishers: Sequence[Finisher], before: Mapping[int, Strength]) -> dict[int, Strength]:
    """Each person's strength after a game.

    Bots can lift the rating of somebody who has met only bots as far as their own. Otherwise they give back only what
    bots have taken.
    """
    started = at_the_start(finishers, before)
    people = {each.user_id: (started[each.user_id], each) for each in finishers if each.user_id}
    bots = [(Strength(bot_rating(game, each.level), BOT_SIGMA), each) for each in finishers if not each.user_id]
    among_all = _updated([*people.values(), *bots])
    among_people = _updated(list(people.values())) if bots else among_all
    after = {}
    for (user_id, (old, _finisher)), (mu, sigma), (without_bots, _sigma) in zip(
        people.items(), among_all, among_people, strict=False
    ):
        deserved = ceiling = without_bots + old.lost_to_bots
        if len(people) == 1 and not old.games_with_people:
            ceiling = max([deserved, *(bot.mu for bot, _finisher in bots)])
        if len(people) == 1:
            sigma = max(sigma, min(old.sigma, LEAST_SIGMA_FROM_BOTS))
        mu = min(mu, ceiling)
        after[user_id] = Strength(
            mu, sigma, max(0.0, deserved - mu), old.games + 1, old.games_with_people + (len(people) > 1)
        )
    return after


def _updated(table: list[tuple[Strength, Finisher]]) -> list[tuple[float, float]]:
    """Each seat's new mu and sigma, from a two-player game against every other seat.

    That keeps one scale at every size of table, and makes a shared place worth the mean of the places that it covers.
    """
    # The pairs of one game are not independent: a place among n tells as much as 3(n - 1)/(n + 1) separate games.
    weight, updated = 3 / (len(table) + 1), []
    for index, (own, finisher) in enumerate(table):
        others = table[:index] + table[index + 1 :]
        duels = [_duel(own, other, _ranks(finisher, rival)) for other, rival in others]
        variance = own.sigma**2 + (TAU**2 if duels else 0)
        precision = 1 / variance + weight * sum(1 / sigma**2 - 1 / variance for _mu, sigma in duels)
        updated.append((own.mu + weight * sum(mu - own.mu for mu, _sigma in duels), precision**-0.5))
    return updated


def _ranks(own: Finisher, other: Finisher) -> list[float]:
    """Whoever forfeits loses to everybody, also to others who forfeited."""
    return [2, 1] if own.forfeited else [own.place, other.place]


def _duel(own: Strength, other: Strength, ranks: list[float]) -> tuple[float, float]:
    model = _model()
    [after], _other = model.rate([[model.rating(each.mu, each.sigma)] for each in (own, other)], ranks=ranks)
    return after.mu, after.sigma


@cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull  # Only a worker that rates a game loads it.

    return BradleyTerryFull(mu=FIRST_RATING, sigma=FIRST_SIGMA, beta=BETA, tau=TAU)
