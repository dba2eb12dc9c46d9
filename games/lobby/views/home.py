"""The first page, the lists of public tables, and the way from one waiting game to the next."""

from functools import cache
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests, signup
from accounts.access import player
from accounts.faces import Face
from accounts.models import User
from games.boards import boards
from games.catalog import GAMES
from games.lobby import listings
from games.lobby.views.room import OPENED_LINK
from games.models import Seat, Status
from games.tables import sql
from jaliz_site.htmx import is_htmx
from jaliz_site.integers import whole_number

ON_THE_FIRST_PAGE = 6
ON_A_PAGE = 30
FRONT_PAGE_FACES = (Face("lion", "gold"), Face("peacock", "violet"))


def waiting_count(request: HttpRequest) -> dict[str, Any]:
    """Context processor: the number of games that wait for the player. Lazy, so only a page that shows it queries."""

    @cache
    def count() -> int:
        reader = _reader(request)
        return sql.count_waiting(reader.pk) if reader else 0

    return {"waiting_count": count}


def _reader(request: HttpRequest) -> User | None:
    # An error page may be drawn before authentication has run.
    user = getattr(request, "user", None)
    return user if isinstance(user, User) else None


def on_offer() -> dict[str, Any]:
    """The context for showing the games, each with its button to play."""
    return {
        "games": [(board, GAMES[key].rules) for key, board in boards().items()],
        "guests_welcome": guests.are_welcome(),
    }


def _mine(request: HttpRequest) -> listings.MyTables:
    return listings.mine(player(request), request.session.get(OPENED_LINK, ""))


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    reader = _reader(request)
    context = {
        **on_offer(),
        "open_tables": listings.public(Status.OPEN, reader, most=ON_THE_FIRST_PAGE),
        "watchable": listings.public(Status.RUNNING, reader, most=ON_THE_FIRST_PAGE),
    }
    if reader is None:
        context |= {"sign_up_open": signup.is_open(request), "faces": FRONT_PAGE_FACES}
        return render(request, "lobby/front.html", context)
    # The guided game stays on offer until a game of that kind has been played to its end.
    finished = reader.seats.filter(table__status=Status.FINISHED).order_by()
    context["games_known"] = set(finished.values_list("table__game", flat=True).distinct())
    return render(request, "lobby/home.html", {**context, "mine": _mine(request)})


@require_safe
@never_cache
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    """The home page's lists of the player's games, if they have changed."""
    if not is_htmx(request):
        return redirect("home")
    mine = _mine(request)
    if request.GET.get("shown") == mine.digest:
        return HttpResponse(status=204)
    return render(request, "lobby/my_games.html", {"mine": mine})


@require_safe
def browse(request: HttpRequest, status: Status) -> HttpResponse:
    listing_page = listings.public(
        status, _reader(request), most=ON_A_PAGE, before=whole_number(request.GET.get("before"))
    )
    heading = gettext("Open tables") if status == Status.OPEN else gettext("Games to watch")
    return render(request, "lobby/browse.html", {"listing_page": listing_page, "heading": heading})


@require_safe
@never_cache
@login_required
def next_table(request: HttpRequest) -> HttpResponse:
    """Go to the most urgent game that waits for me; with `?after=CODE`, to one other than that."""
    return _to_next(request, request.GET.get("after", ""))


@require_POST
@login_required
def skip_table(request: HttpRequest, code: str) -> HttpResponse:
    """Put a game behind the others that wait, and go to the next."""
    if not player(request).seats.filter(table__code=code).update(skipped_at=timezone.now()):
        raise Http404
    return _to_next(request, code)


def _to_next(request: HttpRequest, after: str) -> HttpResponse:
    waiting = Seat.objects.waiting_for(player(request).pk).select_related("table")
    waiting = waiting.only("waiting_since", "skipped_at", "deadline", "table__code")
    if others := [seat for seat in waiting if seat.table.code != after]:
        return redirect(min(others, key=listings.urgency).table)
    messages.info(
        request, gettext("No other game is waiting for you.") if after else gettext("No game is waiting for you.")
    )
    return redirect("home")
