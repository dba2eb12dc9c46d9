"""A season's page, and what members and organizers do on it."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import limits
from accounts.access import account_required, player
from games.boards import boards
from games.catalog import GAMES
from games.leagues import clubs, entries, season_page, seasons
from games.leagues.forms import ScheduleForm, SeasonForm
from games.leagues.views.club_access import attempt, form_page, membership, organized_club, require_organizer
from games.lobby.views.create_table import board_or_404
from games.models import Member, Season
from jaliz_site.htmx import is_htmx
from jaliz_site.integers import whole_number


def _find(request: HttpRequest, code: str) -> tuple[Season, Member | None]:
    season = get_object_or_404(Season.objects.select_related("club").defer("plan"), code=code)
    return season, membership(request, season.club)


def _to_change(request: HttpRequest, code: str, *, as_organizer: bool = False) -> Season:
    season, member = _find(request, code)
    if as_organizer:
        require_organizer(member)
    return Season.objects.get(pk=season.pk)


@form_page
@account_required
def new_season(request: HttpRequest, code: str, game: str = "") -> HttpResponse:
    club, board, user = organized_club(request, code), board_or_404(game or next(iter(boards()))), player(request)
    form = SeasonForm(board, user.zone, request.POST if request.method == "POST" else None)
    if form.is_valid():
        done = _("The season is open for entries, and the members are told.")
        with attempt(request, done, form=form), clubs.lock_club(club, user):
            clubs.check_may_write(user)
            limits.spend("club", user)
            return redirect(seasons.announce(club, user, board.key, form.game_options.options(), **form.terms()))
    context = {"club": club, "board": board, "boards": boards().values(), "form": form}
    return render(request, "leagues/seasons/new.html", context, status=400 if form.errors else 200)


@form_page
@account_required
def correct(request: HttpRequest, code: str) -> HttpResponse:
    season = _to_change(request, code, as_organizer=True)
    form = ScheduleForm.of(season, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with attempt(request, _("The season is changed, and its entrants are told."), form=form):
            clubs.check_may_write(player(request))
            seasons.correct(season, **form.terms())
            return redirect(season)
    context = {"season": season, "form": form}
    return render(request, "leagues/seasons/correct.html", context, status=400 if form.errors else 200)


@require_safe
@account_required
@never_cache
def show(request: HttpRequest, code: str) -> HttpResponse:
    season, member = _find(request, code)
    if is_htmx(request):
        return HttpResponse(status=204) if season_page.is_opening(season) else HttpResponseClientRefresh()
    context = season_page.context(season, player(request), member, whole_number(request.GET.get("round")))
    return render(request, "leagues/seasons/season.html", context | {"club": season.club, "member": member})


@require_safe
@account_required
@never_cache
def standings_csv(request: HttpRequest, code: str) -> HttpResponse:
    season, _member = _find(request, code)
    response = HttpResponse(season_page.as_csv(season), content_type="text/csv; charset=utf-8")
    stem = "".join(letter if letter.isalnum() else "-" for letter in season.name).strip("-") or "standings"
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}.csv") or ""
    return response


@require_POST
@account_required
def enter(request: HttpRequest, code: str) -> HttpResponse:
    season = _to_change(request, code)
    with attempt(request, _("You have entered the season.")):
        entries.enter(season, player(request))
    return redirect(season)


@require_POST
@account_required
def drop_out(request: HttpRequest, code: str) -> HttpResponse:
    season = _to_change(request, code)
    with attempt(request, _("You are out of the season.")):
        _require_not_over(season)
        entries.drop_out(season, player(request))
    return redirect(season)


@require_POST
@account_required
def start(request: HttpRequest, code: str) -> HttpResponse:
    season = _to_change(request, code, as_organizer=True)
    with attempt(request, _("The season has started. Its first tables open in a moment."), game=season.game):
        size = whole_number(request.POST.get("table_size")) or season.table_size
        GAMES[season.game].rules.check_table(season.read_options(), size)
        seasons.start(season, size)
    return redirect(season)


@require_POST
@account_required
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    season = _to_change(request, code, as_organizer=True)
    with attempt(request, _("The season is called off.")):
        _require_not_over(season)
        seasons.cancel(season)
    return redirect(season)


def _require_not_over(season: Season) -> None:
    if season.is_over:
        raise ValidationError(_("This season is over already."))
