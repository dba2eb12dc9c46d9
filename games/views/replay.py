"""A game's past, one move at a time."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history import replay
from games.pages.viewer import TableViewer
from games.ui import log
from games.ui.contract import Scene
from games.views.access import sign_in_to_find
from games.views.table_page import is_update
from jaliz_site.integers import whole_number

ALL_CARDS, SPECTATOR = "all", "spectator"


class Eyes(NamedTuple):
    """A way to look at the game."""

    key: str
    label: str
    seat: int | None = None


class Jump(NamedTuple):
    id: str
    label: str
    keys: str
    to: int | None
    at_the_end: str


@require_safe
@never_cache
@sign_in_to_find
def replay_page(request: HttpRequest, code: str) -> HttpResponse:
    viewer = TableViewer.to(request, code)
    table, typed = viewer.table, request.GET.get("move", "").strip()
    wanted = whole_number(typed)
    context = viewer.context()
    try:
        position = replay.position_at(table, wanted or (1 if table.is_over or wanted == 0 else table.last_move))
    except replay.BROKEN:
        return render(request, "replay/broken.html", context, status=409)
    context |= _moment(viewer, position, request.GET.get("view", ""))
    context["is_elsewhere"] = bool(typed) and wanted != position.entry.number
    if is_update(request):
        return HttpResponse(render_to_string("replay/update.html", context))
    return render(request, "replay/page.html", context)


def _eyes_allowed(viewer: TableViewer) -> list[Eyes]:
    """The visitor's own come first, and are the only ones until the game is over."""
    seats = [Eyes(str(seat), name, seat) for seat, name in enumerate(viewer.reader.names)]
    spectator = Eyes(SPECTATOR, _("A spectator"))
    if not viewer.table.is_over:
        return [seats[viewer.seat.number] if viewer.seat else spectator]
    every = [Eyes(ALL_CARDS, _("All cards shown")), *seats, spectator]
    return sorted(every, key=lambda eyes: viewer.seat is None or eyes.seat != viewer.seat.number)


def _moment(viewer: TableViewer, position: replay.Position, view: str) -> dict[str, Any]:
    rules, allowed = viewer.rules, _eyes_allowed(viewer)
    eyes = next((each for each in allowed if each.key == view), allowed[0])
    reader = viewer.reader._replace(seat=eyes.seat)
    line = next(iter(log.lines(viewer.table, reader, [position.entry], is_open=eyes.key == ALL_CARDS)), None)
    scene = Scene(
        view=(rules.open_view if eyes.key == ALL_CARDS else rules.view)(position.state, eyes.seat),
        reader=reader,
        prompts=rules.waiting_for(position.state),
        news=tuple(line.happenings) if line else (),
    )
    return {
        "move": position.entry.number,
        "made_at": position.entry.at,
        "last_move": position.last,
        "line": line,
        "eyes": eyes,
        "all_eyes": allowed,
        "is_borrowed": eyes.seat is not None and eyes.seat != viewer.reader.seat,
        "jumps": _jumps(position),
        "board": viewer.board.draw(scene),
        "address": reverse(
            "table_replay", args=[viewer.table.code], query={"move": position.entry.number, "view": eyes.key}
        ),
    }


def _jumps(position: replay.Position) -> list[Jump]:
    back, on = ("arrowright", "arrowleft") if get_language_bidi() else ("arrowleft", "arrowright")
    start, end = _("This is the first move."), _("This is the last move.")
    return [
        Jump("first", _("First move"), "home", position.earlier and 1, start),
        Jump("earlier-round", _("Back a round"), f"shift+{back}", position.earlier_round, start),
        Jump("earlier", _("Previous move"), f"{back} p", position.earlier, start),
        Jump("later", _("Next move"), f"{on} n", position.later, end),
        Jump("later-round", _("Next round"), f"shift+{on}", position.later_round, end),
        Jump("last", _("Last move"), "end", position.later and position.last, end),
    ]
