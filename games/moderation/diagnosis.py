"""What is wrong at a table, and the actions that fit it, for the top of its page in the admin."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Hold, Seat, Status, Table
from games.moderation.actions import rollback, tables
from games.moderation.actions.catalog import Actions
from games.tables import moderating
from games.tables.history import log
from games.tables.results import verdict
from jaliz_site import wording


class Diagnosis(NamedTuple):
    sentence: str
    actions: Actions
    """Empty if nothing is wrong."""


def diagnose(table: Table, seats: Sequence[Seat]) -> Diagnosis:
    if table.is_over:
        return Diagnosis(verdict.sentence(table, seats, log.reader_at(seats, None)), [])
    if table.status == Status.OPEN:
        return Diagnosis(_("The game has not started."), [])
    if not moderating.is_readable(table):
        return Diagnosis(_("The stored game is damaged."), [rollback.RollBack, tables.Void])
    if table.hold == Hold.SET_ASIDE:
        return Diagnosis(table.get_hold_display(), [tables.Resume, rollback.RollBack])
    if table.hold:
        return Diagnosis(
            table.get_hold_display(), [tables.Resume, tables.HandOver if table.hold == Hold.ASLEEP else tables.End]
        )
    if overdue := [seat for seat in seats if seat.deadline and seat.deadline <= timezone.now()]:
        return Diagnosis(
            _("Out of time: %(players)s") % {"players": _names(overdue)}, [tables.ForceMove, tables.Extend]
        )
    awaited = [seat for seat in seats if seat.prompt]
    sentence = _("Waiting for %(players)s") % {"players": _names(awaited)} if awaited else table.get_status_display()
    return Diagnosis(sentence, [tables.HandOver] if any(seat.has_left for seat in seats) else [])


def _names(seats: Sequence[Seat]) -> str:
    return wording.listed([wording.name(seat.name) for seat in seats])
