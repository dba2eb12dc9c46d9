"""The words that answer a request for a hint."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.pages.viewer import TableViewer
from games.workers import hints


class Advice(NamedTuple):
    sentences: Sequence[str]
    pending: bool = False


def advice(viewer: TableViewer) -> Advice | None:
    if viewer.prompt is None or not hints.allowed(viewer.seats):
        return None
    asked = hints.current(viewer.table, viewer.prompt)
    if asked is None:
        return None
    if asked.due_at:
        return Advice([_("The strong bot is thinking.")], pending=True)
    if not asked.answer:
        return Advice([_("No hint could be found. You can ask again.")])
    return Advice(viewer.board.hint(hints.read(viewer.table, asked), viewer.view, viewer.reader))
