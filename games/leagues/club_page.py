"""What a club's pages show: its tables, results and seasons, and for organizers who holds up which game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Count, Prefetch, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.boards import boards
from games.leagues import organizing, season_page
from games.leagues.standings import standings
from games.lobby import listings
from games.lobby.listings import Listing
from games.models import Club, Member, Rating, Season, Seat, Status, Table
from games.models.table import LISTED_TO_WATCH
from games.tables import terms
from games.tables.history import log
from games.tables.results import verdict
from games.tables.summaries import SeatSummary, TableSummary
from jaliz_site.wording import day, listed, name

ON_THE_PAGE = 6
LEADERS = 4
SEASONS_SHOWN = 20


def tables_of(club: Club, status: Status, member: Member | None) -> QuerySet[Table]:
    """A club's tables that the reader may see, the latest first, with their seats."""
    tables = club.tables.listed().filter(status=status).order_by("-ended_at", "-pk")
    to_anybody = Q(public=True) if status == Status.OPEN else LISTED_TO_WATCH
    seats = Seat.objects.select_related("user").defer("orders", "checkpoints").order_by("number")
    return (tables if member else tables.filter(to_anybody)).prefetch_related(Prefetch("seats", seats))


def listing(table: Table) -> Listing:
    seats = list(table.seats.all())
    if table.status == Status.OPEN:
        return listings.of_public(table, seats, table.get_absolute_url())
    if table.ended_at:
        facts = [verdict.sentence(table, seats, log.reader_at(seats, None)), day(table.ended_at)]
    else:
        facts = listings.progress(table, seats)
    return Listing(TableSummary.of(table), table.get_absolute_url(), listed(name(seat.name) for seat in seats), facts)


def context(club: Club, member: Member | None) -> dict[str, Any]:
    counted = club.seasons.defer("plan").annotate(entered=Count("entrants", filter=Q(entrants__dropped_at=None)))
    seasons = list(counted.order_by("-pk")[:SEASONS_SHOWN])
    played = [each for each in seasons if each.stage in (Season.Stage.RUNNING, Season.Stage.FINISHED)]
    featured = min(played, key=lambda season: season.is_over, default=None)
    others = [(each, boards()[each.game], terms.pace(each.pace_hours)) for each in seasons if each != featured]
    own = tables_of(club, Status.RUNNING, member).filter(seats__user=member.user_id if member else 0)
    shown: dict[str, Any] = {
        "member_count": club.members.count(),
        "featured": featured,
        "coming": [row for row in others if not row[0].is_over],
        "earlier": [row for row in others if row[0].is_over],
        "my_games": list(map(listing, own[:ON_THE_PAGE])),
        "has_leaderboard": Rating.objects.filter(user__memberships__club=club, games_with_people__gt=0).exists(),
    }
    if featured:
        shown["ranking"] = ranking = season_page.ranking(featured, standings(featured))
        # After a final, the points no longer give the order.
        lines = [] if ranking.final else ranking.league
        own_line = [line for line in lines[LEADERS:] if member and line[1].user.pk == member.user_id]
        shown["leaders"] = lines[:LEADERS] + own_line
    for status in (Status.OPEN, Status.RUNNING, Status.FINISHED):
        tables = list(tables_of(club, status, member)[: ON_THE_PAGE + 1])
        shown[status.value] = {"listings": list(map(listing, tables[:ON_THE_PAGE])), "more": len(tables) > ON_THE_PAGE}
    return shown


class Holdup(NamedTuple):
    """A seat that is delaying a game, as shown to an organizer."""

    seat: SeatSummary
    waiting_since: datetime | None
    is_overdue: bool
    is_replaceable: bool

    @classmethod
    def of(cls, seat: Seat) -> "Holdup":
        is_overdue = seat.deadline is not None and seat.deadline <= timezone.now()
        return cls(SeatSummary.of(seat), seat.waiting_since, is_overdue, organizing.is_replaceable(seat))


@dataclass
class Watched:
    """A table in an organizer's list."""

    table: TableSummary
    names: list[str]
    holdups: list[Holdup]
    """The seats that the table waits for, and those whose players have gone."""
    is_own: bool

    @property
    def board(self) -> Any:
        return boards()[self.table.game]


def watched(table: Table, seats: Sequence[Seat], organizer: User) -> Watched:
    holding = [seat for seat in seats if seat.waiting_since or seat.is_away or seat.has_left]
    is_own = any(seat.user_id == organizer.pk for seat in seats)
    return Watched(TableSummary.of(table), [seat.name for seat in seats], list(map(Holdup.of, holding)), is_own)


def link_of(club: Club) -> str:
    """The whole address of the link to join by."""
    return str(settings.SITE_URL) + reverse("club_invitation", args=[club.link])


def invitation_link(table: Table) -> str:
    """The link to an open table that has no host to pass it on, and that others than members may join."""
    has_one = table.status == Status.OPEN and table.host_id is None and not table.members_only
    return str(settings.SITE_URL) + reverse("invitation_link", args=[table.link]) if has_one else ""
