"""The rules pages. Each game's own text is in templates/KEY/rules.html."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from games.catalog import GAMES
from games.lobby import room_context
from games.lobby.views import room
from games.lobby.views.create_table import board_or_404
from games.lobby.views.home import on_offer


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/rules_index.html", on_offer())


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    """A game's rules; with `?table=CODE`, as they are at that table, for whoever may see it."""
    board, game_rules = board_or_404(game), GAMES[game].rules
    options, seats = game_rules.options_type(), range(game_rules.min_seats, game_rules.max_seats + 1)
    context = {**on_offer(), "board": board}
    if code := request.GET.get("table"):
        table = room.find(request, code) if code.isalnum() else None
        if table is None or table.game != game:
            raise Http404
        options = table.read_options()
        seats = range(table.size if table.started_at else game_rules.min_seats, table.size + 1)
        context["table_rules"] = board.describe_options(options)
        context["has_no_clock"] = table.pace_hours is None
        context["table_address"] = room_context.address(table, room.link_shown(request, table))
        context["invitation_address"] = "" if table.started_at else context["table_address"]
    context["house"] = board.options_form.rules_context(options, seats)
    response = render(request, "lobby/rules.html", context)
    if code:
        add_never_cache_headers(response)
    return response
