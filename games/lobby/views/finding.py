"""The page on which a player asks to be found a game, and waits for it."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.access import account_required, player
from games.boards import boards
from games.leagues.views.club_access import attempt, form_page
from games.lobby import finding
from games.lobby.finding_form import GameSearchForm
from games.lobby.views.room import go_to
from games.models import GameSearch, Status
from games.tables import terms
from jaliz_site.htmx import is_htmx


@form_page
@account_required
@never_cache
def find_game(request: HttpRequest) -> HttpResponse:
    user = player(request)
    form = GameSearchForm(
        user, request.POST if request.method == "POST" else None, initial={"game": _asked_for(request)}
    )
    if form.is_valid():
        with attempt(request, _("You can leave this page. You will be told when your game starts."), form=form):
            limits.spend("table", user)
            finding.ask(user, **form.terms())
            return redirect("find_game")
    now = timezone.now()
    searches = [
        (search, boards()[search.game], terms.pace(search.pace_hours), bool(search.bots_at and search.bots_at <= now))
        for search in user.searches.order_by("pk")
    ]
    shown = ",".join(f"{search.game}.{has_offer:d}" for search, _board, _pace, has_offer in searches)
    if is_htmx(request):
        return _what_changed(request, shown)
    others = GameSearch.objects.exclude(user=user).values_list("game", "pace_hours").annotate(Count("pk"))
    waiting = [(boards()[game], terms.pace(pace), count) for game, pace, count in others.order_by("game", "pace_hours")]
    context = {"form": form, "searches": searches, "shown": shown, "waiting": waiting}
    return render(request, "lobby/find_game.html", context, status=400 if form.errors else 200)


def _asked_for(request: HttpRequest) -> str:
    return game if (game := request.GET.get("game", "")) in boards() else next(iter(boards()))


def _what_changed(request: HttpRequest, shown: str) -> HttpResponse:
    """The response to the page's poll: 204 if unchanged, else a redirect to the matched game or to the page itself."""
    before = request.GET.get("shown", "")
    if before == shown:
        return HttpResponse(status=204)
    ended = [game for game in boards() if f"{game}." in before and f"{game}." not in shown]
    found = player(request).seats.filter(table__game__in=ended, table__status=Status.RUNNING, table__host=None)
    code = found.filter(table__club=None).order_by("-pk").values_list("table__code", flat=True).first()
    return go_to(request, reverse("table", args=[code]) if code else reverse("find_game"))


@require_POST
@account_required
def take_bots(request: HttpRequest, game: str) -> HttpResponse:
    with attempt(request, game=game):
        if table := finding.start_with_bots(player(request), game):
            return redirect(table)
        messages.info(request, _("That search is over. Any game that it found is among your games."))
    return redirect("home")


@require_POST
@account_required
def stop(request: HttpRequest, game: str) -> HttpResponse:
    if player(request).searches.filter(game=game).delete()[0]:
        messages.success(request, _("The search is stopped."))
        return redirect("find_game")
    messages.info(request, _("That search is over. Any game that it found is among your games."))
    return redirect("home")
