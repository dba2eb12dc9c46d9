"""The HTML of cards and of a player's grid, cached by card and language."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.boards.golf import names
from games.boards.pieces import per_language, piece, render
from games.rules.golf.cards import JOKER, POINTS, Cards, Faces
from games.rules.golf.scoring import SHAPES, completed_lines, visible_score
from jaliz_site.wording import listed, number

HIGH_POINTS = 8


class Cell(NamedTuple):
    """All that one card of a board is drawn from."""

    board: str
    """Starts the ids of a board's cards."""
    place: int
    row: int
    column: int
    face: str | None
    beneath: str | None
    """A face-down card, where all cards are shown."""
    in_line: bool
    move: str
    """The form field that choosing it sets, if it can be chosen."""
    closes: bool
    decision: bool
    fresh: bool
    hinted: bool
    on_turn: bool


class Choosable(NamedTuple):
    """The cards of a board that its player can choose now."""

    move: str = ""
    cells: Collection[int] = ()
    closing: int | None = None
    first: int | None = None
    """The card that gets the focus."""
    hinted: int | None = None
    on_turn: bool = False
    """It is the player's turn: a tap on any card is buffered, in case the pending response makes it choosable."""


@per_language
def card(face: str | None, *, in_line: bool = False) -> SafeString:
    if face is None:
        return piece("golf/card", tone="down")
    points = POINTS[face]
    context = {
        "rank": number(points) if face.isdigit() or face == JOKER else face,
        "motif": "number" if face.isdigit() else "joker" if face == JOKER else face,
        "points": number(0) if in_line else "" if face.isdigit() or face == JOKER else number(points),
        "tone": "in-line"
        if in_line
        else "joker"
        if face == JOKER
        else "low"
        if points <= 0
        else "high"
        if points >= HIGH_POINTS
        else "",
    }
    return piece("golf/card", **context)


@per_language
def _label(cell: Cell) -> str:
    if cell.closes:
        label = gettext("Row %(row)s, column %(column)s: face down, ends the round")
    elif cell.beneath:
        label = gettext("Row %(row)s, column %(column)s: %(rank)s, face down")
    elif cell.face is None:
        label = gettext("Row %(row)s, column %(column)s: face down")
    elif cell.in_line:
        label = gettext("Row %(row)s, column %(column)s: %(rank)s, in a complete line")
    else:
        label = gettext("Row %(row)s, column %(column)s: %(rank)s")
    shown = cell.face or cell.beneath
    return label % {"rank": names.rank(shown) if shown else "", **names.place(cell.row, cell.column)}


def _cell(cell: Cell) -> SafeString:
    picture = card(cell.face or cell.beneath, in_line=cell.in_line)
    return piece("golf/cell", cell=cell, label=_label(cell), card=picture)


def grid(
    key: str,
    label: str,
    faces: Faces,
    *,
    beneath: Cards = (),
    choosable: Choosable = Choosable(),  # noqa: B008
    fresh: Collection[int] = (),
) -> SafeString:
    """A board. It runs left to right in every language, so that "column 1" is the same card for everybody."""
    shape = SHAPES[len(faces)]
    in_line = {index for line in completed_lines(faces) for index in line.cells}
    cells = [
        _cell(
            Cell(
                key,
                index,
                *shape.position(index),
                face,
                beneath[index] if beneath and face is None else None,
                index in in_line,
                choosable.move if index in choosable.cells else "",
                index == choosable.closing,
                index == choosable.first,
                index in fresh,
                index == choosable.hinted,
                choosable.on_turn,
            ),
        )
        for index, face in enumerate(faces)
    ]
    rows = [cells[start : start + shape.columns] for start in range(0, len(cells), shape.columns)]
    return render("golf/grid", key=key, label=label, rows=rows)


def lines_note(faces: Faces) -> str:
    found = completed_lines(faces)
    return gettext("Counts 0: %(lines)s") % {"lines": listed(map(names.line, found))} if found else ""


def points_note(cards: Sequence[str]) -> str:
    return gettext("Points on the board: %(points)s") % {"points": number(visible_score(cards))}
