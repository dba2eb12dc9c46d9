"""A finished review, as its page shows it: a list of findings, and one of them with its position."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.contract import Scene
from games.bots.contract import Hint
from games.bots.reviewing import Line
from games.learning.analysis import Finding, Verdict, read_line, view_in
from games.rules.codec import codec
from games.tables.history import log, replay
from games.tables.viewer import TableViewer
from jaliz_site import wording


class Item(NamedTuple):
    """A finding in the list."""

    move: int
    round: int
    is_best: bool
    worth: str


def findings(viewer: TableViewer, verdict: Verdict, chosen: int | None) -> dict[str, Any]:
    """`chosen` is the move of the finding to show. The default is the first."""
    found = [*verdict.faults, *filter(None, [verdict.best])]
    items = [_item(viewer, each, each is verdict.best) for each in found]
    context: dict[str, Any] = {"items": items, "decisions": verdict.decisions, "has_faults": bool(verdict.faults)}
    if found:
        place = next((place for place, each in enumerate(found) if each.move == chosen), 0)
        context |= {"shown": items[place], **_explained(viewer, found[place], items[place].is_best)}
    return context


def _item(viewer: TableViewer, finding: Finding, is_best: bool) -> Item:
    seat = viewer.reader.seat
    assert seat is not None
    points = max(1, round(finding.points))
    if finding.points < 0.75:
        worth = _("It gained you about half a point.") if is_best else _("It cost you about half a point.")
    elif is_best:
        worth = ngettext("It gained you about %(points)s point.", "It gained you about %(points)s points.", points)
    else:
        worth = ngettext("It cost you about %(points)s point.", "It cost you about %(points)s points.", points)
    round_ = view_in(viewer.table.played, finding.position, seat).round
    return Item(finding.move, round_, is_best, worth % {"points": wording.number(points)})


def _explained(viewer: TableViewer, finding: Finding, is_best: bool) -> dict[str, Any]:
    table, board, game = viewer.table, viewer.board, viewer.table.played
    assert viewer.reader.seat is not None
    view, reader = (
        view_in(game, finding.position, viewer.reader.seat),
        log.reader_then(table, viewer.reader, finding.move),
    )
    made, other = read_line(game, [finding.made]), read_line(game, finding.other)
    better, worse = (made, other) if is_best else (other, made)
    prompts = game.rules.waiting_for(codec(game.rules).state(finding.position))

    def in_words(line: Line) -> Sequence[str]:
        if not line:
            return [_("Do nothing for now.")]
        return [*board.move_in_words(line[0], view, reader), *[_("Then make the same move.")] * (len(line) > 1)]

    before = replay.live_moves(table, finding.move - 1).order_by("-number").values_list("number", flat=True).first()
    return {
        "made": in_words(made),
        "other": in_words(other),
        "why": list(filter(None, board.compare(better, worse, view, reader))),
        "board": board.draw(Scene(view, reader, prompts, hint=Hint(better[0], "") if better else None)),
        "move_before": before,
    }
