"""The leaderboards of the site and of a club."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import account_required, is_own_path, player
from games.boards import boards
from games.leagues.views.club_access import find_club
from games.lobby.views.create_table import board_or_404
from games.models import Rating, Unranked
from games.models.rating import FIRST_RATING, GAMES_UNTIL_ESTABLISHED
from games.ratings import formula, leaderboards
from games.rules.contract import ranks


@require_safe
@account_required
def leaderboard(request: HttpRequest, game: str = "", code: str = "") -> HttpResponse:
    club = find_club(request, code)[0] if code else None
    listed = partial(leaderboards.of_club, club) if club else leaderboards.of_site
    # With no game named, the first that has any ratings.
    board, user = board_or_404(game or next(filter(listed, boards()), next(iter(boards())))), player(request)
    ratings = listed(board.key)
    route, start = ("club_leaderboard", [code]) if club else ("leaderboard", [])
    context = {
        "club": club,
        "board": board,
        "tabs": [(each, reverse(route, args=[*start, each.key])) for each in boards().values()],
        "rows": list(zip(ranks([(each.is_provisional, -each.points) for each in ratings]), ratings, strict=True)),
        "own": Rating.objects.filter(user=user, game=board.key).first(),
        "is_listed": not Unranked.objects.filter(user=user).exists(),
        "games_until_established": GAMES_UNTIL_ESTABLISHED,
        "first_rating": round(FIRST_RATING),
        "bots": {level: round(formula.bot_rating(board.key, level)) for level in ("easy", "normal", "strong")},
    }
    return render(request, "ratings/leaderboard.html", context)


@require_POST
@account_required
def set_listed(request: HttpRequest) -> HttpResponse:
    is_listed = request.POST.get("listed") == "on"
    leaderboards.set_listed(player(request), is_listed)
    messages.success(request, _("You are on the leaderboards.") if is_listed else _("You are off the leaderboards."))
    back = request.POST.get("next", "")
    return redirect(back if is_own_path(back) else "leaderboard")
