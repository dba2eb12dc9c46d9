"""The guide that a first game's table shows."""

from typing import NamedTuple

from games.bots.contract import Hint
from games.bots.lessons import LessonStep
from games.tables import guide
from games.tables.viewer import TableViewer

RETURN_TO = "after_guided_game"
"""The session's key for a guided game's code and the invitation from which it was started."""


class Guide(NamedTuple):
    """The present step, in words."""

    step: LessonStep
    steps: int
    title: str
    words: str

    @property
    def hint(self) -> Hint | None:
        """The step's move, for the board to mark."""
        return Hint(self.step.action, self.step.key) if self.step.action else None

    @property
    def spoken(self) -> str:
        return f"{self.title}. {self.words}"


def of(viewer: TableViewer) -> Guide | None:
    step = guide.step_at(viewer.table, viewer.view) if viewer.plays else None
    if step is None:
        return None
    title, words = viewer.board.lesson[step.key]
    return Guide(step, viewer.table.played.policies.lesson.steps, str(title), str(words))


def return_address(viewer: TableViewer) -> str:
    code, address = viewer.request.session.get(RETURN_TO, ("", "")) if viewer.table.start_state else ("", "")
    return str(address) if code == viewer.table.code else ""
