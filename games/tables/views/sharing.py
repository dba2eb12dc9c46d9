"""A shared result's page, the pictures that links show in chat apps, and letting friends watch."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits
from accounts.access import player
from games.boards import boards
from games.lobby import audience
from games.lobby.views.create_table import board_or_404
from games.models import Table, Watchers
from games.rules.contract import Refusal
from games.tables import refusals
from games.tables.history import log
from games.tables.results import awards, verdict
from games.tables.sharing import pictures, previews, results
from games.tables.viewer import TableViewer
from games.tables.views.access import sign_in_to_find


@require_safe
@never_cache
def result(request: HttpRequest, token: str) -> HttpResponse:
    table = _finished(token)
    seats, language = table.seats_in_order(), request.LANGUAGE_CODE
    reader = log.reader_at(seats, None)
    context = {
        "board": boards()[table.game],
        "ended_at": table.ended_at,
        "verdict": results.verdict(seats),
        "rows": [(row, reader.face(row.seat)) for row in verdict.rows(table, seats)],
        "awards": awards.of(table, reader),
        "link": results.address(table, language),
        "picture": reverse("result_picture", args=[token], query={"language": language}),
        "table_url": table.get_absolute_url() if _may_be_led_to(request, table) else "",
        "preview": previews.of_result(table, seats, _language(request)),
    }
    return render(request, "tables/sharing/result.html", context)


def _may_be_led_to(request: HttpRequest, table: Table) -> bool:
    """Whether the page may link to the table. The URL of a table that friends may watch is itself a secret."""
    return table.watched_by == Watchers.ANYBODY or table.seats.filter(user=request.user.pk or 0).exists()


@require_safe
@cache_control(private=True, max_age=3600)
def result_picture(request: HttpRequest, token: str) -> HttpResponse:
    table = _finished(token)
    limits.spend("picture", request)
    with translation.override(_language(request)):
        seats = table.seats_in_order()
        reader = log.reader_at(seats, None)
        return _png(pictures.result(table.game, verdict.rows(table, seats), reader.faces, awards.of(table, reader)))


@require_safe
@cache_control(public=True, max_age=24 * 3600)
def cover_picture(request: HttpRequest, game: str) -> HttpResponse:
    board_or_404(game)
    with translation.override(_language(request)):
        return _png(pictures.cover(game))


def _finished(token: str) -> Table:
    if (table := results.find(token)) is None:
        raise Http404
    return table


def _language(request: HttpRequest) -> str:
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else request.LANGUAGE_CODE


def _png(svg: str) -> HttpResponse:
    return HttpResponse(pictures.to_png(svg), content_type="image/png")


@require_POST
@login_required
@sign_in_to_find
def let_friends_watch(request: HttpRequest, code: str) -> HttpResponse:
    TableViewer.to(request, code)
    try:
        audience.let_friends_watch(code, player(request), allowed=request.POST.get("watchers") == Watchers.LINK)
    except Refusal as refusal:
        messages.error(request, refusals.explain(refusal))
    return redirect(reverse("table_options", args=[code], fragment="watching"))
