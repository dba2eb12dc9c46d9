"""Opening a table: through the form, or against bots with one button."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests, limits
from accounts.access import player
from accounts.models import User
from games.boards import boards
from games.boards.contract import Board
from games.bots.contract import Level
from games.catalog import GAMES
from games.leagues import organizing
from games.lobby import earlier_rules, new_table
from games.lobby.forms import TableForm
from games.lobby.terms import TableTerms
from games.lobby.views.table_purpose import Purpose
from games.models import Status, Table
from games.rules.contract import Refusal
from games.tables.refusals import explain

DOUBLE_CLICK = timedelta(seconds=3)


def board_or_404(game: str) -> Board[Any]:
    if game not in boards():
        raise Http404
    return boards()[game]


def _open(
    host: User,
    game: str,
    options: Any,
    size: int,
    terms: TableTerms,
    bots: Sequence[Level],
    purpose: Purpose | None = None,
) -> Table:
    options = GAMES[game].rules.newest(options)
    # A second click, sent before the first was answered, leads to the same table.
    last = host.hosted_tables.listed().order_by("-pk").first()
    if last and timezone.now() - last.created_at < DOUBLE_CLICK and not last.is_over:
        same_terms = all(getattr(last, term) == value for term, value in vars(terms).items())
        same_start = (last.status == Status.RUNNING) == (len(bots) == size - 1)
        if same_terms and same_start and (last.game, last.size, last.read_options()) == (game, size, options):
            return last
    limits.spend("table", host)
    try:
        table = new_table.open_table(host, game, options, size, terms, bots)
    except Refusal:
        limits.refund("table", host)
        raise
    if purpose:
        purpose.follow_up(table)
    return table


def _send(form: TableForm, purpose: Purpose) -> HttpResponse:
    """Create the table from a valid form, and redirect to it."""
    chosen = (
        form.board.key,
        form.game_options.options(),
        form.cleaned_data["size"],
        form.chosen_terms(),
        form.chosen_bots(),
    )
    if purpose.member is None or form.cleaned_data.get("sits", True):
        return redirect(_open(purpose.user, *chosen, purpose))
    with transaction.atomic():
        limits.spend("table", purpose.user)
        table = organizing.open_table(purpose.member.club, purpose.user, *chosen)
        purpose.follow_up(table)
    return redirect("organize_table", table.code)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def create_table(request: HttpRequest, game: str = "") -> HttpResponse:
    purpose = Purpose(request)
    if not game:
        last_game = purpose.user.hosted_tables.order_by("-pk").values_list("game", flat=True).first()
        page = reverse("new_table", args=[last_game or next(iter(boards()))])
        return redirect(f"{page}?{purpose.query}".removesuffix("?"))
    board, host, status = board_or_404(game), player(request), 200
    sent = request.POST if request.method == "POST" else None
    like = earlier_rules.options_of(host, game, request.GET.get("like", "")) if sent is None else None
    # A challenge is rated, and so has the standard rules.
    last = earlier_rules.last_table(host, game) if sent is None and not purpose.rival else None
    form = purpose.form(board, sent, like or (last and last.read_options()))
    if last:
        form.remember(last)
    estimate = form.estimate()
    if form.is_bound and not form.is_valid():
        status = 400
    elif form.is_bound and "preview" not in request.POST:
        try:
            return _send(form, purpose)
        except ValidationError as error:
            form.add_error(None, error)
            status = 409
        except Refusal as refusal:
            form.add_error(None, explain(refusal, game))
            status = 409
        except limits.LimitReached as limit:
            form.add_error(None, limit.message)
            status = 429
    context = {"board": board, "boards": boards().values(), "form": form, "estimate": estimate}
    context |= {"query": purpose.query, "club": purpose.member and purpose.member.club, "rival": purpose.rival}
    context["earlier_rules"] = earlier_rules.offered_to(host, game)
    return render(request, "lobby/new_table.html", context, status=status)


@require_safe
def estimate(request: HttpRequest, game: str) -> HttpResponse:
    return HttpResponse(escape(TableForm(board_or_404(game), request.GET).estimate()))


@require_POST
def quick_game(request: HttpRequest, game: str) -> HttpResponse:
    """Start the usual game against normal bots. A visitor becomes a guest."""
    seats = board_or_404(game).usual_seats
    host, options = guests.start(request), GAMES[game].rules.options_type()
    try:
        return redirect(_open(host, game, options, seats, TableTerms(), [Level.NORMAL] * (seats - 1)))
    except Refusal as refusal:
        messages.error(request, explain(refusal, game))
        return redirect("home")
