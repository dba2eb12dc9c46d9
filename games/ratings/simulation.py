"""Rating players whose strength is known, to see whether they come out in order. Nothing is stored."""

from collections.abc import Iterable
from math import log
from random import Random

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
