"""The shapes of boards, and what a board and a closer score."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache
from typing import Final, NamedTuple

from games.rules.contract import Record
from games.rules.golf.cards import POINTS

CLOSER_BONUS: Final = 5
CLOSER_PENALTY: Final = 10


class Shape(NamedTuple):
    rows: int
    columns: int

    def position(self, cell: int) -> tuple[int, int]:
        """A cell's row and column as players count them, from 1."""
        row, column = divmod(cell, self.columns)
        return row + 1, column + 1


SHAPES: Final = {4: Shape(2, 2), 6: Shape(2, 3), 8: Shape(2, 4), 9: Shape(3, 3), 12: Shape(3, 4), 16: Shape(4, 4)}


class Direction(StrEnum):
    ROW = "row"
    COLUMN = "column"
    DIAGONAL = "diagonal"


class Line(Record, frozen=True):
    direction: Direction
    number: int
    """Which row or column, from 1. For a diagonal, the column in which it meets row 1."""
    cells: tuple[int, ...]


@cache
def lines(shape: Shape) -> tuple[Line, ...]:
    rows, columns = shape
    found = [Line(Direction.ROW, row + 1, tuple(range(row * columns, (row + 1) * columns))) for row in range(rows)]
    found += [Line(Direction.COLUMN, top + 1, tuple(range(top, rows * columns, columns))) for top in range(columns)]
    if rows == columns:
        found.append(Line(Direction.DIAGONAL, 1, tuple(row * columns + row for row in range(rows))))
        found.append(Line(Direction.DIAGONAL, columns, tuple((row + 1) * (columns - 1) for row in range(rows))))
    return tuple(found)


def completed_lines(faces: Sequence[str | None]) -> tuple[Line, ...]:
    """The lines whose cards are all face up and of one rank."""
    return tuple(
        line
        for line in lines(SHAPES[len(faces)])
        if (rank := faces[line.cells[0]]) is not None and all(faces[cell] == rank for cell in line.cells)
    )


def card_points(faces: Sequence[str | None]) -> list[int]:
    """What each card adds to the visible total: nothing if it is face down or in a completed line."""
    points = [0 if face is None else POINTS[face] for face in faces]
    for line in completed_lines(faces):
        for cell in line.cells:
            points[cell] = 0
    return points


def visible_score(faces: Sequence[str | None]) -> int:
    return sum(card_points(faces))


def board_score(rows: Iterable[Iterable[str]]) -> int:
    """The points of a board given as rows of ranks: "A", "2" to "10", "J", "Q", "K" and "*" for a joker."""
    grid = [list(row) for row in rows]
    cards = [card for row in grid for card in row]
    shape = SHAPES.get(len(cards))
    if shape is None or [len(row) for row in grid] != [shape.columns] * shape.rows:
        raise ValueError("A board's rows and columns are one of: " + ", ".join(f"{r}×{c}" for r, c in SHAPES.values()))
    for card in cards:
        if card not in POINTS:
            raise ValueError(f"{card!r} is not a rank. The ranks are: {', '.join(POINTS)}")
    return visible_score(cards)


def closer_score(own: int, others: Iterable[int]) -> int:
    """What the player who ended the round scores, from their board's points and the other boards'."""
    if all(own <= other for other in others):
        return own - CLOSER_BONUS
    return max(own * 2, own + CLOSER_PENALTY)
