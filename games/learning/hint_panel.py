"""The hint that a table's page shows."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.bots.contract import Hint
from games.learning import hints
from games.tables.viewer import TableViewer


class Advice(NamedTuple):
    """A hint in words, or why there is none yet."""

    sentences: Sequence[str]
    pending: bool = False
    hint: Hint | None = None


def advice(viewer: TableViewer) -> Advice | None:
    """The answer to the viewer's last request for a hint, for as long as it applies."""
    if viewer.prompt is None or not hints.allowed(viewer.seats):
        return None
    asked = hints.last_request(viewer.table, viewer.prompt)
    if asked is None:
        return None
    if asked.due_at:
        return Advice([_("The strong bot is thinking.")], pending=True)
    is_current = asked.move == viewer.table.last_move
    if not asked.answer:
        return Advice([_("No hint could be found. You can ask again.")]) if is_current else None
    hint = hints.read(viewer.table, asked)
    if not (is_current or viewer.board.hint_holds(hint, viewer.view)):
        return None
    return Advice(viewer.board.hint(hint, viewer.view, viewer.reader), hint=hint)
