"""The steps in which a page plays other players' moves back, and the caption that stays afterwards."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.boards import boards
from games.boards.contract import Motion, Reader
from games.models import Table
from games.tables.history.log import Line, reader_then

MOST_STEPS = 24
"""Of a longer run, only the last are played, and any that concern the reader."""


class Step(NamedTuple):
    caption: str
    motions: Sequence[Motion] = ()
    is_mine: bool = False
    """It tells of the reader's own trade, gain or loss."""
    seat: int | None = None
    """Whose move it is part of."""
    move: int = 0


def steps(table: Table, reader_now: Reader, lines: Iterable[Line]) -> list[Step]:
    """One step for each happening that moves a card or concerns the reader."""
    board, found = boards()[table.game], []
    for line in lines:
        reader = reader_then(table, reader_now, line.number)
        for happening in line.happenings:
            motions = board.motions(happening, reader)
            is_mine = reader.seat is not None and board.concerns(happening, reader.seat)
            if (motions or is_mine) and (sentences := board.say(happening, reader)):
                found.append(Step(" ".join(sentences), motions, is_mine, line.seat, line.number))
    return [step for index, step in enumerate(found) if step.is_mine or len(found) - index <= MOST_STEPS]


def latest(played: Sequence[Step], lines: Sequence[Line]) -> Step | None:
    """The last step that concerns the reader, or else the last thing that happened."""
    if mine := [step for step in played if step.is_mine]:
        return mine[-1]
    if not lines:
        return None
    return played[-1] if played and played[-1].move == lines[-1].number else Step(" ".join(lines[-1].sentences))
