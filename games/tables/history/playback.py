"""The animation of the moves that bring a board to the position that it shows."""

from collections.abc import Iterable, Sequence

from games.boards import boards
from games.boards.contract import Motion, Reader
from games.models import Table
from games.tables.history.log import Line, reader_then

MOST_STEPS = 8
"""Of a longer run only the last are played, so that the animation never lags far behind the board."""


def steps(table: Table, reader: Reader, lines: Iterable[Line]) -> list[Sequence[Motion]]:
    """The motions of each happening that has any, in order."""
    board = boards()[table.game]
    found = [
        motions
        for line in lines
        for happening in line.happenings
        if (motions := board.motions(happening, reader_then(table, reader, line.number)))
    ]
    return found[-MOST_STEPS:]
