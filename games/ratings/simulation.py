"""Rating players whose strength is known, to see whether they come out in order. Nothing is stored."""

from collections.abc import Iterable
from math import log
from random import Random

from games.bots.contract import Level
from games.bots.simulation import runner
from games.catalog import GAMES
from games.ratings import formula
from games.ratings.formula import Finisher, Strength

LUCK = 400 / log(10)
"""With this much luck in a game, a player 400 points stronger is placed higher 10 times for every once lower."""


def by_strength(strengths: Iterable[int], games: int, table_size: int, seed: int) -> dict[int, int]:
    """Each true strength with the rating that it earns at tables drawn by lot."""
    rng, players = Random(seed), sorted(strengths)
    known: dict[int, Strength] = {}
    for _game in range(games):
        table = rng.sample(players, table_size)
        table.sort(key=lambda strength: LUCK * log(rng.expovariate(1)) - strength)
        known |= formula.rate("", [Finisher(place, user) for place, user in enumerate(table, start=1)], known)
    return {strength: round(known[strength].mu) for strength in players if strength in known}


def by_level(game: str, games: int, seed: int) -> dict[Level, int]:
    """The ratings of three newcomers who play real games against one another, each as one level of bot does."""
    levels, known = list(Level), dict[int, Strength]()
    plan = runner.Plan(game, GAMES[game].rules.options_type(), tuple(levels), seed)
    for played in (runner.play(plan, number) for number in range(games)):
        finishers = [Finisher(score.rank, 1 + levels.index(played.bots[score.seat])) for score in played.result.scores]
        known |= formula.rate(game, finishers, known)
    return {level: round(known[user].mu) for user, level in enumerate(levels, start=1)}
