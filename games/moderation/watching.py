"""A table as the admin shows it: all from a spectator's view and what a spectator was told."""

import logging
from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.boards import boards
from games.boards.contract import Scene
from games.models import Move, Seat, Status, Table
from games.rules.contract import SPECTATOR, Prompt
from games.tables.history import log
from games.tables.summaries import TableSummary
from jaliz_site import wording

logger = logging.getLogger(__name__)


def label(table: Table | TableSummary) -> str:
    parts = {"game": boards()[table.game].name, "number": wording.number(table.pk), "title": wording.name(table.title)}
    return (_("%(game)s %(number)s: %(title)s") if table.title else _("%(game)s %(number)s")) % parts


def draw(table: Table, seats: Sequence[Seat], view: Any, prompts: tuple[Prompt, ...]) -> SafeString:
    return boards()[table.game].draw(Scene(view, log.reader_at(seats, SPECTATOR), prompts))


def board_of(table: Table, seats: Sequence[Seat], state: Any = None) -> SafeString | None:
    """Render a spectator's board for the stored state, or `state`. None on error: moderators open broken tables."""
    rules = table.played.rules
    try:
        state = table.read_state() if state is None else state
        prompts = rules.waiting_for(state) if table.status == Status.RUNNING else ()
        return draw(table, seats, rules.view(state, SPECTATOR), prompts)
    except Exception as error:
        logger.warning("Table %s cannot be drawn (%s).", table.pk, type(error).__name__)
        return None


def lines(table: Table, seats: Sequence[Seat], moves: Sequence[Move]) -> list[log.Line]:
    reader, said = log.reader_at(seats, SPECTATOR), []
    for move in moves:
        try:
            said += log.lines(table, reader, [move])
        except msgspec.DecodeError:
            said.append(log.Line(move.number, move.at, [_("This entry cannot be read.")], [], "", False, move.undone))
    return said
