"""Plays a series of games, in one process or several."""

from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import Pool
from typing import TypeVar

from games.bots.simulation.runner import Plan

GameT = TypeVar("GameT")


def play_series(play: Callable[[Plan, int], GameT], plan: Plan, games: int, jobs: int = 1) -> Iterator[GameT]:
    """The games in their own order, however many processes play them."""
    if jobs == 1:
        yield from (play(plan, number) for number in range(games))
        return
    with Pool(min(jobs, games)) as pool:
        yield from pool.imap(partial(play, plan), range(games))
