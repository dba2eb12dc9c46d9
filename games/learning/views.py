"""Learning: starting and leaving a guided game, a finished game's review, and playing on from a position."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts import guests, limits
from accounts.access import is_own_path
from accounts.models import User
from games.learning import guide_panel, practice, review_context, reviews
from games.lobby.views.create_table import board_or_404
from games.models import Seat
from games.rules.contract import Refusal
from games.tables.history import replay
from games.tables.refusals import explain
from games.tables.viewer import TableViewer
from games.tables.views.access import sign_in_to_find
from games.tables.views.table_actions import table_action
from jaliz_site.htmx import is_htmx
from jaliz_site.integers import whole_number


@require_http_methods(["GET", "HEAD", "POST"])
def guided_game(request: HttpRequest, game: str) -> HttpResponse:
    """Start a guided game, or go back to the one that is running. A visitor becomes a guest, on any site."""
    board_or_404(game)
    if request.method != "POST":
        return redirect("rules", game)
    user, back = guests.start(request, on_any_site=True), request.POST.get("next", "")
    try:
        table = practice.start_guided(user, game)
    except Refusal as refusal:
        messages.error(request, explain(refusal, game))
        return redirect("home")
    if is_own_path(back):
        request.session[guide_panel.RETURN_TO] = table.code, back
    return redirect(table)


@table_action
def leave_guide(request: HttpRequest, code: str, user: User) -> None:
    practice.leave_guide(code, user)


def _own_seat(viewer: TableViewer) -> Seat:
    if viewer.seat is None:
        raise Http404
    return viewer.seat


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sign_in_to_find
def review_page(request: HttpRequest, code: str) -> HttpResponse:
    """The reader's own review, or its progress; a POST asks for it."""
    viewer = TableViewer.to(request, code)
    seat, context, status = _own_seat(viewer), viewer.context(), 200
    if request.method == "POST":
        try:
            reviews.ask(viewer.table, seat)
            return HttpResponseRedirect(request.path, status=303)
        except Refusal as refusal:
            context["refusal"], status = explain(refusal), 409
        except limits.LimitReached as limit:
            context["refusal"], status = limit.message, 429
    found = reviews.of_seat(seat) if viewer.table.is_over else None
    if found and found.due_at:
        context |= {"is_working": True, "percent": found.percent, "share": found.percent / 100}
    if is_htmx(request):
        return (
            render(request, "learning/review/progress.html", context)
            if "percent" in context
            else HttpResponseClientRefresh()
        )
    if found and (verdict := reviews.read(found)):
        context |= {"is_done": True, **review_context.findings(viewer, verdict, whole_number(request.GET.get("move")))}
    context |= {"has_failed": found and reviews.has_failed(found), "may_play_on": guests.may_open_tables(viewer.user)}
    return render(request, "learning/review/page.html", context, status=status)


@require_POST
@sign_in_to_find
def play_on(request: HttpRequest, code: str) -> HttpResponse:
    viewer = TableViewer.to(request, code)
    try:
        table = practice.play_on(viewer.table, _own_seat(viewer), whole_number(request.POST.get("after")) or 0)
    except Refusal as refusal:
        messages.error(request, explain(refusal))
        return HttpResponseRedirect(viewer.url, status=303)
    except replay.BROKEN:
        return HttpResponseRedirect(reverse("table_replay", args=[code]), status=303)
    return HttpResponseRedirect(table.get_absolute_url(), status=303)
