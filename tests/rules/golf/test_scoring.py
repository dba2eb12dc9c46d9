from random import Random

import pytest

from games.rules.golf import board_score, closer_score
from games.rules.golf.scoring import visible_score

RANKS = ["K", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "*"]


def brute_force(rows):
    """Written apart from the engine: from each card, walk both ways in all four directions to the board's edges."""
    height, width, total = len(rows), len(rows[0]), 0
    corners = {(0, 0), (0, width - 1), (height - 1, 0), (height - 1, width - 1)}
    for y in range(height):
        for x in range(width):
            free = False
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
                walk = [(y + step * down, x + step * across) for step in range(-4, 5)]
                walk = [(row, column) for row, column in walk if 0 <= row < height and 0 <= column < width]
                is_line = not (down and across) or len(corners.intersection(walk)) == 2
                free |= is_line and len({rows[row][column] for row, column in walk}) == 1
            if not free:
                total += -3 if rows[y][x] == "*" else RANKS.index(rows[y][x])
    return total


@pytest.mark.parametrize(
    ("board", "points"),
    [
        ("4 9 K / 4 2 A", 12),
        ("* 2 K / 5 5 5", -1),
        ("* 7 J / * Q 3", 33),
        ("8 3 6 / 2 8 9", 36),
        ("Q 5 / 9 Q", 14),
        ("7 7 7 / 7 2 3 / 7 4 5", 14),
    ],
)
def test_the_worked_boards_score_as_the_rules_say(board, points):
    assert board_score([row.split() for row in board.split("/")]) == points


@pytest.mark.parametrize(
    ("own", "others", "score"), [(11, [9, 17], 22), (4, [5, 3], 14), (4, [4, 9], -1), (-2, [-3], 8)]
)
def test_the_worked_closers_score_as_the_rules_say(own, others, score):
    assert closer_score(own, others) == score


@pytest.mark.parametrize(("height", "width"), [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4)])
def test_random_boards_score_as_by_brute_force(height, width):
    rng = Random(height * width)
    for _ in range(500):
        # Few ranks make lines common.
        ranks = rng.sample(RANKS, rng.choice([2, 2, 3, 14]))
        rows = [rng.choices(ranks, k=width) for _ in range(height)]
        assert board_score(rows) == brute_force(rows), rows


def test_a_line_with_a_face_down_card_is_not_complete():
    assert visible_score(("5", "5", None, None, None, None)) == 10


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "rows and columns"),
        ([["A", "2", "3"], ["4"]], "rows and columns"),
        ([["A", "2"], ["3", "4"], ["5", "6"]], "rows and columns"),
        ([["A", "2"], ["3", "11"]], "'11' is not a rank"),
    ],
)
def test_what_is_not_a_board_is_refused_with_the_cause(rows, cause):
    with pytest.raises(ValueError, match=cause):
        board_score(rows)
