"""A player as others know them: results, reliability and finished games."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, Prefetch, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import account_required, player
from accounts.models import User
from games.boards import boards
from games.models import CardViewer, RatingChange, Seat, Status, Table
from games.models.table import LISTED_TO_WATCH
from games.ratings import leaderboards, rating_cards
from games.tables import admission
from games.tables.results import places, verdict
from games.tables.summaries import TableSummary
from jaliz_site.integers import whole_number

PAGE = 20


@require_safe
@account_required
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    shown = User.objects.filter(pk=user_id, is_guest=False, deleted_at=None).first()
    if shown is None:
        raise Http404
    reader, reliability = player(request), admission.reliability(shown)
    # Past any history, and short of what a database takes for an offset.
    page = min(whole_number(request.GET.get("page")) or 1, 10**6)
    history, as_substitute = _history(shown, reader, page), places.substitute_seats([shown, reader])
    context = {
        "shown": shown,
        "is_me": shown == reader,
        "reliability": None if reliability is None else reliability / 100,
        "rating_cards": rating_cards.cards(shown),
        "record": rating_cards.record_against(reader, shown, as_substitute) if shown != reader else [],
        "may_challenge": not (
            shown == reader or shown.is_suspended or shown.is_bot_account or reader.blocks.filter(user=shown).exists()
        ),
        "boards": boards().values(),
        "results": _results(shown, as_substitute),
        "has_leaderboard": leaderboards.has_any(),
        "history": history[:PAGE],
        "newer": page - 1,
        "older": page + 1 if len(history) > PAGE else None,
    }
    return render(request, "ratings/profile/page.html", context)


def _results(shown: User, left_out: list[int]) -> list[dict[str, Any]]:
    """Games against bots alone are counted apart."""
    others = Seat.objects.filter(table=OuterRef("table"), user__isnull=False).exclude(user=shown)
    tallies = (
        Seat.objects.filter(user=shown, table__status=Status.FINISHED, table__start_state="")
        .exclude(pk__in=left_out)
        .annotate(with_people=Exists(others))
        .values("table__game", "with_people")
        .annotate(played=Count("pk"), won=Count("pk", filter=Q(place=1)))
        .order_by("table__game", "-with_people")
    )
    return [
        {**tally, "board": boards()[tally["table__game"]], "share": tally["won"] / tally["played"]} for tally in tallies
    ]


def _history(shown: User, reader: User, page: int) -> list[dict[str, Any]]:
    """A page of the player's finished games that the reader may open, plus one row to detect a next page."""
    readers_seat = Seat.objects.filter(table=OuterRef("pk"), user=reader)
    may_open = LISTED_TO_WATCH | Exists(readers_seat) | Q(club__in=reader.memberships.values("club"))
    changes = RatingChange.objects.filter(user=shown)
    replaced_at = CardViewer.objects.filter(user=shown, held_seat=True).values("table")
    played = Q(pk__in=shown.seats.values("table")) | Q(pk__in=replaced_at)
    found = (
        Table.objects.listed()
        .filter(played, Q(status=Status.FINISHED) | Q(pk__in=changes.values("table")), start_state="")
        .filter(Q() if shown == reader else may_open)
        .prefetch_related(Prefetch("seats", Seat.objects.select_related("user").order_by("number")))
        .order_by("-ended_at", "-pk")
    )
    tables = list(found[(page - 1) * PAGE : page * PAGE + 1])
    gains = {change.table_id: change.gain for change in changes.filter(table__in=tables)}
    return [_game(table, shown) | {"gain": gains.get(table.pk)} for table in tables]


def _game(table: Table, shown: User) -> dict[str, Any]:
    seats = list(table.seats.all())
    seat = next((seat for seat in seats if seat.user_id == shown.pk), None)
    return {
        "table": TableSummary.of(table),
        "board": boards()[table.game],
        "has_won": seat is not None and seat.place == 1,
        "outcome": verdict.of_player(table, seat),
        "others": [each.name for each in seats if each is not seat],
    }
