from collections import Counter
from itertools import combinations

import pytest

from games.leagues.fixtures import reschedule, schedule


def meetings(rounds):
    return Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))


def assert_sound(rounds, players, size, count):
    assert len(rounds) == count
    for tables in rounds:
        assert sorted(player for table in tables for player in table) == list(range(players))
        sizes = [len(table) for table in tables]
        assert len(tables) == -(-players // size)
        assert max(sizes) <= size and max(sizes) - min(sizes) <= 1


@pytest.mark.slow
@pytest.mark.parametrize("size", range(1, 8))
def test_everybody_has_a_place_in_every_round(size):
    for players in (*range(1, 14), 23, 31, 50):
        assert_sound(schedule(players, size, 2), players, size, 2)


def test_thirteen_at_four_is_one_table_of_four_and_three_of_three():
    assert [len(table) for table in schedule(13, 4, 1)[0]] == [4, 3, 3, 3]


WITHOUT_REPEATS = [
    *((21, 3, 10), (24, 3, 11), (30, 3, 14), (24, 4, 7), (26, 4, 8), (28, 4, 9), (32, 4, 9)),
    *((30, 5, 6), (27, 4, 9), (22, 4, 7), (17, 3, 8), (19, 3, 9)),
    *((16, 4, 5), (15, 4, 5), (13, 4, 4), (9, 3, 4), (12, 3, 4), (15, 3, 7), (18, 3, 7), (27, 3, 13), (20, 4, 5)),
    *((25, 5, 6), (36, 6, 3), (10, 2, 9), (11, 2, 11), (60, 5, 6), (200, 4, 20)),
]


@pytest.mark.parametrize(("players", "size", "count"), WITHOUT_REPEATS)
def test_nobody_meets_twice_where_that_is_known_to_be_possible(players, size, count):
    rounds = schedule(players, size, count)
    assert_sound(rounds, players, size, count)
    assert max(meetings(rounds).values()) == 1


@pytest.mark.parametrize(("players", "size", "count", "times"), [(16, 4, 10, 2), (8, 4, 7, 3), (6, 2, 15, 3)])
def test_repeats_that_cannot_be_avoided_are_spread_evenly(players, size, count, times):
    assert set(meetings(schedule(players, size, count)).values()) == {times}


@pytest.mark.parametrize(("players", "size", "count"), [(16, 4, 4), (16, 4, 5), (4, 4, 8), (13, 4, 4), (10, 2, 9)])
def test_everybody_starts_equally_often_to_within_one(players, size, count):
    starts = Counter(table[0] for tables in schedule(players, size, count) for table in tables)
    assert max(starts.values()) - min(starts[player] for player in range(players)) <= 1


def test_byes_go_round():
    assert sorted(table[0] for tables in schedule(7, 2, 7) for table in tables if len(table) == 1) == list(range(7))


def test_the_same_numbers_give_the_same_schedule_in_lists_of_its_own():
    first = schedule(14, 3, 5)
    kept = repr(first)
    first[0][0].clear()
    assert repr(schedule(14, 3, 5)) == kept


def test_no_players_and_no_rounds_are_empty_and_nonsense_is_refused_by_name():
    assert (schedule(0, 4, 2), schedule(8, 4, 0)) == ([[], []], [])
    with pytest.raises(ValueError, match="table_size must be at least 1"):
        schedule(8, 0, 2)
    with pytest.raises(TypeError, match="players must be a whole number"):
        schedule("8", 4, 2)


def test_later_rounds_avoid_earlier_opponents_and_blocked_pairs():
    earlier = schedule(18, 3, 2)
    apart = [pair for pair in combinations(range(17), 2) if pair not in meetings(earlier)][:3]
    earlier = [[[player for player in table if player < 17] for table in tables] for tables in earlier]
    later = reschedule(17, 3, 3, earlier, apart)
    assert_sound(later, 17, 3, 3)
    assert max(meetings(earlier + later).values()) == 1
    assert not set(apart) & set(meetings(later))


def test_a_later_bye_goes_to_somebody_who_has_had_none():
    earlier = schedule(5, 2, 2)
    rounds = earlier + reschedule(5, 2, 3, earlier)
    assert sorted(table[0] for tables in rounds for table in tables if len(table) == 1) == list(range(5))
