"""Monte Carlo playouts: normal bots play on from a choice, with hidden cards sampled from its player's view."""

from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games.bots.contract import Level
from games.bots.reviewing import Line
from games.bots.simulation.runner import BotTable
from games.catalog import Game

MOST_STEPS = 2000
"""No round of Golf or game of Jaliz comes near it."""
STRONG_STEPS = 15
"""A decision of the strong bot takes about as long as this many of the normal one."""


class Playout(NamedTuple):
    """How one playout ended."""

    lead: float
    """The seat's points less the mean of the others'."""
    steps: int


def play_out(game: Game, view: Any, seat: int, line: Line, deal: str, *, to_the_end: bool = False) -> Playout:
    """Run one playout. `deal` is the random seed, so lines played with the same one differ only by what they do."""
    reviewer, rng = game.policies.reviewer, Random(deal)
    table = BotTable.resuming(game, game.rules.sample(view, rng), (Level.NORMAL,) * view.seats, rng)
    table.act_in_a_row(seat, line)
    steps = 1
    while action := reviewer.finish_turn(view, table.state):
        table.act_in_a_row(seat, (action,))
        steps += STRONG_STEPS
    while steps < MOST_STEPS and (to_the_end or not reviewer.is_far_enough(view, table.state)) and table.step():
        steps += 1
    points = reviewer.points(table.state)
    return Playout(points.pop(seat) - fmean(points.values()), steps)
