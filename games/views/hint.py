"""The words that answer a request for a hint."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.play import hints
from games.views.visit import Visit


class Advice(NamedTuple):
    sentences: Sequence[str]
    pending: bool = False


def advice(visit: Visit) -> Advice | None:
    if visit.prompt is None or not hints.allowed(visit.seats):
        return None
    asked = hints.current(visit.table, visit.prompt)
    if asked is None:
        return None
    if asked.due_at:
        return Advice([_("The strong bot is thinking.")], pending=True)
    if not asked.answer:
        return Advice([_("No hint could be found. You can ask again.")])
    return Advice(visit.board.hint(hints.read(visit.table, asked), visit.view, visit.reader))
