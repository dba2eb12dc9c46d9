"""A table that is over: who won and by what, how the race went, and the rematch."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.limits import LimitReached
from games.boards.refusals import explain
from games.models import Seat, Status, Table
from games.play import race, rematch
from games.rules.contract import Refusal
from games.views.chart import chart
from games.views.visit import Visit
from jaliz_site import wording


@dataclass(frozen=True)
class Placing:
    rank: int
    seat: Seat
    mine: bool
    total: int
    items: list[tuple[str, int]]


def outcome(visit: Visit) -> dict[str, Any]:
    """What templates/table/result.html shows."""
    laps = race.laps(visit.table) if visit.table.result else ()
    return {
        "verdict": _verdict(visit),
        "placings": _placings(visit),
        "chart": chart(laps, visit.reader) if laps else None,
        "rematch_label": _rematch_label(visit) if visit.seat else "",
    }


def _placings(visit: Visit) -> list[Placing]:
    result = visit.table.read_result()
    return [
        Placing(
            score.rank,
            visit.seats[score.seat],
            score.seat == visit.reader.seat,
            score.total,
            [(visit.board.score_item(code), points) for code, points in score.items],
        )
        for score in sorted(result.scores if result else (), key=lambda score: score.rank)
    ]


def _verdict(visit: Visit) -> str:
    """Who won, or else how the table closed."""
    result = visit.table.read_result()
    if result is None:
        return visit.table.get_ending_display()
    if result.winners == (visit.reader.seat,):
        return _("You win!")
    names = [visit.reader.names[seat] for seat in result.winners]
    if len(names) == 1:
        return _("%(name)s wins.") % {"name": names[0]}
    return _("The win is shared by %(names)s.") % {"names": wording.listed(names)}


def _rematch_label(visit: Visit) -> str:
    """Nothing, for somebody without whom it has started."""
    other = rematch.standing(visit.table)
    if other is None:
        return _("Rematch")
    if other.seats.filter(user=visit.user).exists():
        return _("Go to the rematch")
    return _("Join the rematch") if other.status == Status.OPEN else ""


@require_POST
def play_again(request: HttpRequest, code: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(Table(code=code).get_absolute_url())
    visit = Visit.to(request, code)
    try:
        return HttpResponseRedirect(rematch.ask(code, request.user).get_absolute_url(), status=303)
    except Refusal as refusal:
        messages.error(request, explain(refusal, visit.table.game))
    except LimitReached as limit:
        messages.error(request, limit.message)
    return HttpResponseRedirect(visit.url, status=303)
