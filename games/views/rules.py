"""The rules pages. Each game's own text is in templates/KEY/rules.html."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.views.create_table import board_or_404
from games.views.home import on_offer


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/rules_index.html", on_offer())


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "lobby/rules.html", {**on_offer(), "board": board_or_404(game)})
