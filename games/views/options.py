"""A table's terms, a player's own switches for it, and its whole log."""

from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import is_own_path
from games.boards import log
from games.models import Seat
from games.views import standing
from games.views.visit import Visit, sign_in_to_find

LOG_PAGE = 200


@require_safe
@sign_in_to_find
def options(request: HttpRequest, code: str) -> HttpResponse:
    visit = Visit.to(request, code)
    table = visit.table
    context = {
        "visit": visit,
        "table": table,
        "seat": visit.seat,
        "url": visit.url,
        "game_options": visit.board.describe_options(table.read_options()),
        "pace": table.pace_hours and timedelta(hours=table.pace_hours),
        "window": timedelta(minutes=table.window_minutes) if table.played.policies.standing_orders else None,
        "seats": [(seat, standing.tag(seat)) for seat in visit.seats],
    }
    return render(request, "table/options.html", context)


@require_POST
@sign_in_to_find
def switch(request: HttpRequest, code: str) -> HttpResponse:
    """Set whichever of the visitor's switches the form names."""
    visit = Visit.to(request, code)
    wanted = {name: request.POST[name] == "on" for name in ("muted", "coached", "keys") if name in request.POST}
    if (keys := wanted.pop("keys", None)) is not None:
        if visit.user:
            visit.user.keys_enabled = keys
            visit.user.save(update_fields=["keys_enabled"])
        else:
            request.session["keys_enabled"] = keys
    if wanted:
        if visit.seat is None:
            raise Http404
        Seat.objects.filter(pk=visit.seat.pk).update(**wanted)
    messages.success(request, _("Saved."))
    back = request.POST.get("next", "")
    return HttpResponseRedirect(back if is_own_path(back) else visit.url, status=303)


@require_safe
@sign_in_to_find
def whole_log(request: HttpRequest, code: str) -> HttpResponse:
    visit = Visit.to(request, code)
    before = request.GET.get("before", "")
    last = min(int(before) - 1, visit.table.last_move) if before.isdecimal() and len(before) < 10 else None
    entries = log.entries(visit.table, most=LOG_PAGE, until=last)
    context = {
        "visit": visit,
        "table": visit.table,
        "url": visit.url,
        "lines": log.lines(visit.table, visit.reader, entries),
        "moves": {entry.number for entry in entries if not (entry.remark or entry.undone)},
        "earlier": entries[0].number if entries and entries[0].number > 1 else None,
    }
    return render(request, "table/whole_log.html", context)
