"""Shows how players of known strength come out in the ratings."""

from argparse import ArgumentParser
from itertools import combinations
from statistics import fmean
from typing import Any

from django.core.management.base import BaseCommand

from games.catalog import GAMES
from games.ratings import simulation

STRENGTHS = range(1100, 2000, 100)
GAMES_EACH = (5, 20, 100)
SIZES = (2, 3, 4, 5, 6, 7)
TRIALS = 20
REAL_GAMES = 120


class Command(BaseCommand):
    help = "Rate simulated players of known strength, and say how far they come out in order. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, *args: Any, seed: int, **options: Any) -> None:
        self.stdout.write(f"{len(STRENGTHS)} players, {STRENGTHS.step} points apart; the mean of {TRIALS} trials")
        for size in SIZES:
            for each in GAMES_EACH:
                games = each * len(STRENGTHS) // size
                trials = [simulation.by_strength(STRENGTHS, games, size, seed * TRIALS + n) for n in range(TRIALS)]
                in_order = fmean(low < high for found in trials for low, high in combinations(found.values(), 2))
                error = fmean(abs(rating - strength) for found in trials for strength, rating in found.items())
                self.stdout.write(
                    f"tables of {size}, {each:3} games each: {in_order:.0%} of pairs in order, {error:.0f} points off"
                )
        self.stdout.write(f"Three players who play as the bots do, after {REAL_GAMES} real games")
        for game in GAMES:
            found = simulation.by_level(game, REAL_GAMES, seed)
            self.stdout.write(f"{game}: " + ", ".join(f"{level} {rating}" for level, rating in found.items()))
