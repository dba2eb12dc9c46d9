"""A table's log, redacted for one reader. Pages, mail and exports read happenings only through here."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.faces import Face, told_apart
from accounts.models import User
from games.boards import boards
from games.boards.contract import Board, Reader
from games.models import Move, Origin, Seat, Table
from games.rules.codec import codec
from games.rules.contract import TABLE, Happening
from games.tables import sql
from games.tables.history import remarks
from games.tables.results import places, verdict
from games.tables.seats import holders
from games.tables.seats.holders import Handover
from jaliz_site import wording

GAME_ENDED = "game_ended"
"""The kind of the happening in which every game's rules name its winners."""

_MARKS = {
    Origin.BOT.value: _("Made by a bot"),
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
    face: Face | None = None
    pictures: Sequence[str] = ()
    is_minor: bool = False
    """The short log leaves it out."""


def reader_at(seats: Sequence[Seat], viewer: int | None) -> Reader:
    winners = places.winners(seats)
    return Reader(
        viewer,
        names=tuple(wording.name(seat.name) for seat in seats),
        people=frozenset(seat.number for seat in seats if seat.user_id),
        winners=None if winners == tuple(seat.number for seat in seats if seat.rank == 1) else winners,
        faces=told_apart([seat.face for seat in seats], [seat.name for seat in seats]),
    )


def reader_then(table: Table, reader: Reader, move: int) -> Reader:
    """The reader of an entry, with the names of those who held the seats when it was made."""
    return _with_former_holders(reader, holders.former_holders(table, move))


def _with_former_holders(reader: Reader, former: tuple[Handover, ...]) -> Reader:
    for held in former:
        holder = User.objects.get_or_former(held.user_id) if held.user_id else Seat(bot_name=held.bot_name)
        reader = reader._replace(
            seat=None if reader.seat == held.seat else reader.seat,
            names=(*reader.names[: held.seat], wording.name(holder.name), *reader.names[held.seat + 1 :]),
            faces=(*reader.faces[: held.seat], holder.face, *reader.faces[held.seat + 1 :]),
            people=reader.people | {held.seat} if held.user_id else reader.people - {held.seat},
        )
    return reader


def entries(table: Table, *, after: int = 0, until: int | None = None, most: int = 40) -> list[Move]:
    """The last entries, oldest first. They cost the same however long the game is."""
    last = table.last_move if until is None else until
    if after >= last:
        return []
    return sql.select_entries(table, max(after, last - most) + 1, last)


def told(table: Table, entry: Move, viewer: int | None, *, is_open: bool = False) -> list[Happening]:
    """A log entry's happenings, redacted for the viewer. `is_open` reveals the hidden cards of a finished game."""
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
    viewer = reader.seat if as_told_to is None else as_told_to
    reader_with = cache(partial(_with_former_holders, reader))
    for entry in moves:
        reader = reader_with(holders.former_holders(table, entry.number))
        happenings = told(table, entry, viewer, is_open=is_open)
        if entry.remark:
            sentences = remarks.sentences(entry.remark, entry.actor, entry.details or {}, reader)
            mine = entry.actor == reader.seat
        else:
            sentences = [sentence for each in board.worth_telling(happenings) for sentence in say(board, each, reader)]
            mine = reader.seat is not None and any(board.concerns(each, reader.seat) for each in happenings)
        if sentences:
            is_marked = entry.origin != Origin.BOT or entry.actor in reader.people
            mark = str(_MARKS.get(entry.origin, "")) if is_marked else ""
            seat = None if entry.actor == TABLE else entry.actor
            by_reader = entry.origin == Origin.PERSON and seat == reader.seat
            face = None if seat is None else reader.face(seat)
            line = Line(entry.number, entry.at, sentences, happenings, mark, mine, entry.undone, seat, by_reader, face)
            pictures = [each for what in board.worth_telling(happenings) if (each := board.pictures(what, reader))]
            is_minor = bool(happenings) and all(map(board.is_minor, happenings))
            said.append(line._replace(pictures=pictures, is_minor=is_minor))
    return said


def say(board: Board[Any], happening: Happening, reader: Reader) -> Sequence[str]:
    """A happening in its board's words. The rules know nothing of resignations, so their winners may not be ours."""
    if happening.kind == GAME_ENDED and reader.winners is not None:
        return [gettext("The game is over."), verdict.who_won(reader.winners, reader)]
    return board.say(happening, reader)
