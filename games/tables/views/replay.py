"""The replay page, which shows a game one move at a time."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guests
from games.boards.contract import Scene
from games.tables.history import log, playback, replay
from games.tables.viewer import TableViewer
from games.tables.views.access import sign_in_to_find
from games.tables.views.table_page import is_update
from jaliz_site.integers import whole_number

ALL_CARDS, SPECTATOR = "all", "spectator"


class Viewpoint(NamedTuple):
    """Whose cards a replay shows: one seat's, a spectator's, or all."""

    key: str
    label: str
    seat: int | None = None


class Jump(NamedTuple):
    """A button that goes to another move."""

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
        return render(request, "tables/replay/broken.html", context, status=409)
    context |= _move_context(viewer, position, request.GET.get("view", ""))
    context["is_elsewhere"] = bool(typed) and wanted != position.entry.number
    if is_update(request):
        return HttpResponse(render_to_string("tables/replay/update.html", context))
    return render(request, "tables/replay/page.html", context)


def _viewpoints(viewer: TableViewer) -> list[Viewpoint]:
    """The visitor's own comes first, and is the only one until the game is over."""
    seats = [Viewpoint(str(seat), name, seat) for seat, name in enumerate(viewer.reader.names)]
    spectator = Viewpoint(SPECTATOR, _("A spectator"))
    if not viewer.table.is_over:
        return [seats[viewer.seat.number] if viewer.seat else spectator]
    every = [Viewpoint(ALL_CARDS, _("All cards shown")), *seats, spectator]
    return sorted(every, key=lambda viewpoint: viewer.seat is None or viewpoint.seat != viewer.seat.number)


def _move_context(viewer: TableViewer, position: replay.Position, view: str) -> dict[str, Any]:
    rules, allowed = viewer.rules, _viewpoints(viewer)
    viewpoint = next((each for each in allowed if each.key == view), allowed[0])
    # Only the reader's own seat is called "you".
    reader = viewer.reader if viewpoint.seat == viewer.reader.seat else viewer.reader._replace(seat=None)
    lines = log.lines(
        viewer.table, reader, [position.entry], is_open=viewpoint.key == ALL_CARDS, as_told_to=viewpoint.seat
    )
    line, reader = lines[0] if lines else None, log.reader_then(viewer.table, reader, position.entry.number)
    scene = Scene(
        view=(rules.open_view if viewpoint.key == ALL_CARDS else rules.view)(position.state, viewpoint.seat),
        reader=reader,
        prompts=rules.waiting_for(position.state),
        news=tuple(line.happenings) if line else (),
    )
    return {
        "move": position.entry.number,
        "made_at": position.entry.at,
        "last_move": position.last,
        "line": line,
        "may_play_on": bool(
            viewer.table.is_over and viewer.seat and position.later and guests.may_open_tables(viewer.user)
        ),
        "form_fields": viewer.form_fields if viewer.table.is_over and viewer.seat else "",
        "viewpoint": viewpoint,
        "viewpoints": allowed,
        "steps": playback.steps(viewer.table, reader, lines),
        "jumps": _jumps(position),
        "board": viewer.board.draw(scene),
        "address": reverse(
            "table_replay", args=[viewer.table.code], query={"move": position.entry.number, "view": viewpoint.key}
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
