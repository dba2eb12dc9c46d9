"""The other players at a table: who is here, who can be nudged, and what the bots say."""

from collections.abc import Iterable
from datetime import timedelta
from random import Random
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.faces import Face
from games.boards.codes import RefusalCode
from games.boards.phrases import PHRASES
from games.models import Seat
from games.tables import nudges
from games.tables.history.log import Line
from games.tables.viewer import TableViewer

LONG_WAIT = timedelta(hours=1)
"""After this the nudge is offered above the board, and not only in the chat."""
BOT_TALKS = 0.4
"""The share of its chances at which a bot says something."""


class Awaited(NamedTuple):
    name: str
    face: Face
    may_nudge: bool
    why_not: str
    is_long: bool


class BotPhrase(NamedTuple):
    seat: int
    name: str
    words: str


def context(viewer: TableViewer) -> dict[str, Any]:
    mates = [seat for seat in viewer.seats if viewer.seat and seat.user and seat is not viewer.seat]
    present = [seat.number for seat in mates if seat.has_table_open and seat.user and seat.user.shows_presence]
    awaited = _awaited(viewer)
    return {
        "mates": [(seat.number, viewer.reader.names[seat.number]) for seat in mates],
        "present": " ".join(map(str, present)),
        "awaited": awaited,
        "long_awaited": [] if viewer.prompt else [each for each in awaited if each.is_long and each.may_nudge][:1],
    }


def _awaited(viewer: TableViewer) -> list[Awaited]:
    now, found = timezone.now(), []
    if not viewer.may_move or viewer.table.chat_locked or (viewer.user and viewer.user.is_muted):
        return []
    for seat in viewer.seats:
        if seat.waiting_since and seat is not viewer.seat:
            obstacle = nudges.obstacle(seat, now)
            name, face = viewer.reader.names[seat.number], viewer.reader.face(seat.number)
            is_long = now - seat.waiting_since > LONG_WAIT
            found.append(Awaited(name, face, obstacle is None, _why_not(seat, obstacle), is_long))
    return found


def _why_not(seat: Seat, obstacle: RefusalCode | None) -> str:
    if obstacle == RefusalCode.ALREADY_NUDGED:
        return _("Nudged")
    if seat.has_table_open and seat.user and seat.user.shows_presence:
        return _("At the table")
    return _("On holiday") if seat.on_holiday else _("It is night there")


def bot_phrase(viewer: TableViewer, news: Iterable[Line]) -> BotPhrase | None:
    """What a bot says of the latest of these moves, now and then. Every reader gets the same; none is stored."""
    for line in reversed(list(news)):
        for seat, key in filter(None, map(viewer.board.phrase_for, line.happenings)):
            if seat not in viewer.reader.people and Random(f"{viewer.table.code}:{line.number}").random() < BOT_TALKS:
                return BotPhrase(seat, viewer.reader.names[seat], str(PHRASES[key]))
    return None
