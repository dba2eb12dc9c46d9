"""The result of a table that is over: who won and by what, the scores by round, and the rematch button."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.history import score_history
from games.lobby import rematch
from games.models import Status
from games.pages.chart import chart
from games.pages.viewer import TableViewer
from games.ui.summaries import SeatSummary
from jaliz_site import wording


@dataclass(frozen=True)
class Placing:
    rank: int
    seat: SeatSummary
    mine: bool
    total: int
    items: list[tuple[str, int]]


def outcome(viewer: TableViewer) -> dict[str, Any]:
    """What templates/table/result.html shows."""
    rounds = score_history.scores_by_round(viewer.table) if viewer.table.result else ()
    return {
        "verdict": _verdict(viewer),
        "placings": _placings(viewer),
        "chart": chart(rounds, viewer.reader) if rounds else None,
        "is_guest": bool(viewer.seat and viewer.user and viewer.user.is_guest),
        **(_rematch(viewer) if viewer.seat else {}),
    }


def _placings(viewer: TableViewer) -> list[Placing]:
    result = viewer.table.read_result()
    return [
        Placing(
            score.rank,
            SeatSummary.of(viewer.seats[score.seat]),
            score.seat == viewer.reader.seat,
            score.total,
            [(viewer.board.score_item(code), points) for code, points in score.items],
        )
        for score in sorted(result.scores if result else (), key=lambda score: score.rank)
    ]


def _verdict(viewer: TableViewer) -> str:
    """Who won, or else how the table closed."""
    result = viewer.table.read_result()
    if result is None:
        return viewer.table.get_ending_display()
    if result.winners == (viewer.reader.seat,):
        return _("You win!")
    names = [viewer.reader.names[seat] for seat in result.winners]
    if len(names) == 1:
        return _("%(name)s wins.") % {"name": names[0]}
    return _("The win is shared by %(names)s.") % {"names": wording.listed(names)}


def _rematch(viewer: TableViewer) -> dict[str, str]:
    """The button's label and any offer that awaits the reader. Nothing, for somebody without whom it has started."""
    other = rematch.rematch_of(viewer.table)
    if other is None:
        return {"rematch_label": _("Rematch")}
    if other.seats.filter(user=viewer.user).exists():
        return {"rematch_label": _("Go to the rematch")}
    if other.status != Status.OPEN:
        return {}
    offer = _("%(name)s offers a rematch.") % {"name": wording.name(other.host.name)} if other.host else ""
    return {"rematch_label": _("Join the rematch"), "rematch_offer": offer}
