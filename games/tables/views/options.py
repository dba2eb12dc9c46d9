"""A table's options page, the form that changes a player's settings for it, and the page of its whole log."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import is_own_path
from games.leagues import rounds
from games.lobby import audience
from games.models import Seat
from games.tables.history import log
from games.tables.summaries import SeatSummary
from games.tables.viewer import TableViewer
from games.tables.views import table_status
from games.tables.views.access import sign_in_to_find
from jaliz_site.integers import whole_number

LOG_PAGE = 200
_SWITCHED = {
    "notices_off": (_("You will get notices about this table again."), _("You will get no notices about this table.")),
    "coached": (_("The explanations are off."), _("Each phase will be explained.")),
    "keys": (_("The keys are off."), _("The keys are on.")),
}
"""What the page says when a switch has been turned off, and on."""


@require_safe
@sign_in_to_find
def options(request: HttpRequest, code: str) -> HttpResponse:
    viewer = TableViewer.to(request, code)
    table = viewer.table
    context = {
        **viewer.context(),
        "is_of_club": table.club_id is not None,
        "watch_link": settings.SITE_URL + viewer.url,
        "decides_watching": audience.decides_watching(table, viewer.seats, request.user.pk),
        "seed_hash": table.seed_hash,
        "seed": table.seed if table.is_over else "",
        "game_options": viewer.board.describe_options(table.read_options()),
        "pace": table.pace_hours and timedelta(hours=table.pace_hours),
        "window": timedelta(minutes=table.window_minutes) if table.played.policies.standing_orders else None,
        "round_ends": rounds.end_of(table),
        "seats": [
            (SeatSummary.of(seat), table_status.tag(seat), viewer.reader.face(seat.number)) for seat in viewer.seats
        ],
        "people": sum(seat.user_id is not None for seat in viewer.seats),
    }
    return render(request, "tables/options.html", context)


@require_POST
@sign_in_to_find
def switch(request: HttpRequest, code: str) -> HttpResponse:
    """Turn on or off whichever the form names: the keys, notices about the table, or the explanations."""
    viewer = TableViewer.to(request, code)
    wanted = {name: request.POST[name] == "on" for name in ("notices_off", "coached", "keys") if name in request.POST}
    if "notices_off" in wanted:
        wanted["mail_off"] = False
    if (keys := wanted.pop("keys", None)) is not None:
        if viewer.user:
            viewer.user.keys_enabled = keys
            viewer.user.save(update_fields=["keys_enabled"])
        else:
            request.session["keys_enabled"] = keys
    if wanted:
        if viewer.seat is None:
            raise Http404
        Seat.objects.filter(pk=viewer.seat.pk).update(**wanted)
    for name, words in _SWITCHED.items():
        if name in request.POST:
            messages.success(request, words[request.POST[name] == "on"])
    back = request.POST.get("next", "")
    return HttpResponseRedirect(back if is_own_path(back) else viewer.url, status=303)


@require_safe
@sign_in_to_find
def whole_log(request: HttpRequest, code: str) -> HttpResponse:
    viewer = TableViewer.to(request, code)
    before = whole_number(request.GET.get("before"))
    last = None if before is None else min(before - 1, viewer.table.last_move)
    entries = log.entries(viewer.table, most=LOG_PAGE, until=last)
    context = {
        **viewer.context(),
        "lines": log.lines(viewer.table, viewer.reader, entries),
        "moves": {entry.number for entry in entries if not (entry.remark or entry.undone)},
        "earlier": entries[0].number if entries and entries[0].number > 1 else None,
    }
    return render(request, "tables/whole_log.html", context)
