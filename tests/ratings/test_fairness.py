from random import Random
from statistics import fmean

import pytest

from games.ratings import formula, simulation
from games.ratings.formula import Finisher, Strength


def gains(places, before=None, forfeited=()):
    before = before or {}
    finishers = [Finisher(place, user, forfeited=user in forfeited) for user, place in enumerate(places, start=1)]
    return [new.mu - before.get(user, Strength()).mu for user, new in formula.rate("golf", finishers, before).items()]


def test_a_shared_place_is_worth_the_mean_of_the_places_that_it_covers():
    first, second, *rest = gains([1, 2, 3, 4, 5])
    assert gains([1, 1, 3, 4, 5]) == pytest.approx([(first + second) / 2] * 2 + rest)


@pytest.mark.parametrize("seed", range(20))
def test_nobody_gains_by_leaving_and_it_costs_as_much_as_coming_last(seed):
    rng = Random(seed)
    size = rng.randint(2, 7)
    before = {user: Strength(rng.uniform(900, 2200), rng.uniform(50, 250), 0, 9, 9) for user in range(1, size + 1)}
    leavers = rng.randint(1, size)
    places = [size - leavers + 1] * leavers + list(range(1, size - leavers + 1))
    left = gains(places, before, forfeited=range(1, leavers + 1))[0]
    assert left < 0 and left == pytest.approx(gains([size, *range(1, size)], before)[0])


@pytest.mark.slow
@pytest.mark.parametrize("size", [2, 4, 7])
def test_ratings_settle_near_the_true_strengths_at_every_size(size):
    trials = [simulation.by_strength(range(1100, 2000, 100), 900 // size, size, seed) for seed in range(3)]
    assert fmean(abs(rating - strength) for found in trials for strength, rating in found.items()) < 130
