"""A table's log as one reader may know it. Pages, mail and exports read happenings only through here."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.models import Move, Origin, Seat, Table
from games.rules.codec import codec
from games.rules.contract import TABLE, Happening
from games.ui import boards, remarks
from games.ui.contract import Reader
from jaliz_site import wording

_MARKS = {
    Origin.ORDER.value: _("By standing order"),
    Origin.DEADLINE.value: _("Made at the deadline"),
    Origin.MODERATOR.value: _("Made by a moderator"),
}


class Line(NamedTuple):
    """An entry of the log that has something to say to its reader."""

    number: int
    at: datetime
    sentences: list[str]
    happenings: list[Happening]
    mark: str
    """How the move came to be made, if not by its player."""
    mine: bool
    """It tells of the reader's own trade, gain or loss."""
    undone: bool
    seat: int | None = None
    """Whose move it is, or whom the remark is about."""
    by_reader: bool = False
    """The reader made the move by hand."""


def reader_at(seats: Sequence[Seat], viewer: int | None) -> Reader:
    return Reader(viewer, tuple(wording.name(seat.name) for seat in seats))


def entries(table: Table, *, after: int = 0, until: int | None = None, most: int = 40) -> list[Move]:
    """The last entries, oldest first. They cost the same however long the game is."""
    last = table.last_move if until is None else until
    if after >= last:
        return []
    first = max(after, last - most) + 1
    return list(Move.objects.filter(table_id=table.pk, number__range=(first, last)).order_by("number"))


def told(table: Table, entry: Move, viewer: int | None, *, is_open: bool = False) -> list[Happening]:
    """With `is_open`, a game that is over tells the same happenings with their hidden cards."""
    rules = table.played.rules
    happenings = codec(rules).happenings(entry.happenings) if entry.happenings else []
    if is_open and table.is_over:
        return [each for each in happenings if rules.told(each, viewer) is not None]
    return [heard for happening in happenings if (heard := rules.told(happening, viewer)) is not None]


def lines(
    table: Table, reader: Reader, moves: Iterable[Move], *, is_open: bool = False, as_told_to: int | None = None
) -> list[Line]:
    """The entries in words. A replay from another player's seat names it in `as_told_to`."""
    board, said = boards()[table.game], []
    for entry in moves:
        happenings = told(table, entry, reader.seat if as_told_to is None else as_told_to, is_open=is_open)
        if entry.remark:
            sentences = remarks.sentences(entry.remark, entry.actor, entry.details or {}, reader)
            mine = entry.actor == reader.seat
        else:
            sentences = [sentence for happening in happenings for sentence in board.say(happening, reader)]
            mine = reader.seat is not None and any(board.concerns(each, reader.seat) for each in happenings)
        if sentences:
            mark = str(_MARKS.get(entry.origin, ""))
            seat = None if entry.actor == TABLE else entry.actor
            by_reader = entry.origin == Origin.PERSON and seat == reader.seat
            said.append(Line(entry.number, entry.at, sentences, happenings, mark, mine, entry.undone, seat, by_reader))
    return said
