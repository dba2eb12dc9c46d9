"""Tables, seats and moves."""

import re
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Max, Q, QuerySet
from django.db.models.functions import Length
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import spelling
from accounts.access import player
from accounts.models import User
from games.boards import boards
from games.models import CardViewer, Move, Seat, Status, Table
from games.moderation import attention, cases, diagnosis, watching
from games.moderation.actions import catalog, tables
from games.moderation.admin.section import Filter, PlayerFilter, Section, TableFilter, buttons
from games.moderation.models import AuditEntry, Outcome
from games.rules.contract import TABLE
from games.tables import moderating
from games.tables.history import log
from games.tables.summaries import SeatSummary, TableSummary
from jaliz_site import wording
from jaliz_site.integers import whole_number

TITLES_SEARCHED = 5000
"""No index finds a word inside a title, so only this many of the newest tables are read for one."""
PLAYERS_SEARCHED = 5
"""Of those with the typed text in their name, the closest."""
CHAT_LINES = 50


def _of_player(user_id: int) -> list[int]:
    seated = Seat.objects.filter(user_id=user_id).values_list("table_id", flat=True)
    replaced = CardViewer.objects.filter(user_id=user_id, held_seat=True).values_list("table_id", flat=True)
    return sorted(seated.union(replaced), reverse=True)[:TITLES_SEARCHED]


class GameFilter(Filter):
    title, parameter_name = _("Game"), "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [(key, board.name) for key, board in boards().items()]

    def narrow(self, rows: QuerySet[Table], value: str) -> QuerySet[Table]:
        return rows.filter(game=value)


class StateFilter(Filter):
    title, parameter_name = _("State"), "state"
    options = [
        *Status.choices,
        ("held", _("Paused or asleep")),
        ("stalled", _("Stalled")),
        ("failing", _("Background step failing")),
    ]

    def narrow(self, rows: QuerySet[Table], value: str) -> QuerySet[Table]:
        if value == "stalled":
            return attention.stalled(rows)
        if value == "failing":
            return attention.failing(rows)
        rows = rows.filter(status=Status.RUNNING).exclude(hold="") if value == "held" else rows.filter(status=value)
        return rows.order_by("-active_at")


class IdleFilter(Filter):
    title, parameter_name = _("Idle for at least"), "idle"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [(str(days), wording.span(timedelta(days=days))) for days in (1, 3, 7, 30)]

    def narrow(self, rows: QuerySet[Table], value: str) -> QuerySet[Table]:
        # Unless a state is chosen as well, only a game in play can be called idle.
        if self.request.GET.get(StateFilter.parameter_name) not in Status.values:
            rows = rows.filter(status=Status.RUNNING)
        return rows.filter(active_at__lt=timezone.now() - timedelta(days=int(value))).order_by("active_at")


class SeatedFilter(PlayerFilter):
    def of_player(self, rows: QuerySet[Table], user_id: int) -> QuerySet[Table]:
        return rows.filter(pk__in=_of_player(user_id))


@admin.register(Table)
class Tables(Section):
    heading = _("Tables")
    row_template, page_template = "admin/rows/table.html", "admin/table.html"
    moderator_actions = [*catalog.ON_TABLE, *catalog.ON_MESSAGE]
    list_filter = [GameFilter, StateFilter, SeatedFilter, IdleFilter]
    search_fields = ["title"]
    search_help_text = _("A table's link or number, a player's name, or words from a recent title.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return attention.with_players(Table.objects.all())

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        if not (typed := search_term.strip()[:200]):
            return queryset, False
        codes = re.findall(r"\b[a-z0-9]{16}\b", typed.lower())
        exact = Table.objects.filter(Q(code__in=codes) | Q(link__in=codes) | Q(pk=whole_number(typed) or 0))
        named = list(exact.values_list("pk", flat=True))
        newest = Table.objects.aggregate(last=Max("pk", default=0))["last"]
        titled = Table.objects.filter(pk__gt=newest - TITLES_SEARCHED, title__icontains=typed)
        found = [*named, *titled.values_list("pk", flat=True)]
        if not named and (part := spelling.everyday_key(typed).removeprefix("@")):
            people = User.objects.filter(everyday_key__contains=part).order_by(Length("name_key"))
            for user_id in people.values_list("pk", flat=True)[:PLAYERS_SEARCHED]:
                found += _of_player(user_id)
        return queryset.filter(pk__in=found), False

    def label(self, row: Table) -> str:
        return watching.label(row)

    def page(self, request: HttpRequest, row: Table) -> dict[str, Any]:
        moderator, seats = player(request), row.seats_in_order()
        chat = row.messages.select_related("user").order_by("-pk")
        if before := whole_number(request.GET.get("chat_before", "")):
            chat = chat.filter(pk__lt=before)
        messages = list(chat[: CHAT_LINES + 1])
        people = [seat.user for seat in seats if seat.user]
        trouble = diagnosis.diagnose(row, seats)
        looks = AuditEntry.objects.filter(table=row, action=tables.Look.code)
        return {
            "table": TableSummary.of(row),
            "seats": [SeatSummary.of(seat) for seat in seats],
            "own": moderating.is_own_table(row, moderator),
            "trouble": trouble.sentence,
            "remedies": buttons(request, trouble.actions, row),
            "actions": buttons(request, [each for each in catalog.ON_TABLE if each not in trouble.actions], row),
            "have_looked": set(looks.values_list("moderator", flat=True)),
            "pace": row.pace_hours and timedelta(hours=row.pace_hours),
            "board": watching.board_of(row, seats) if row.started_at else "",
            "lines": watching.lines(row, seats, log.entries(row)),
            "chat": messages[:CHAT_LINES][::-1],
            "has_earlier_chat": len(messages) > CHAT_LINES,
            "card_viewers": row.card_viewers.select_related("user"),
            "pairs": [(one, other) for place, one in enumerate(people) for other in people[place + 1 :]],
            "reports": cases.reports_for(moderator).filter(table=row, outcome=Outcome.OPEN).order_by("pk")[:10],
            "audit": AuditEntry.objects.filter(table=row).select_related("moderator", "player").order_by("-pk")[:10],
        }


class SeatsOfTable(TableFilter):
    order = "number"


class SeatsOfPlayer(PlayerFilter):
    column = "user"


@admin.register(Seat)
class Seats(Section):
    heading = _("Seats")
    row_template = "admin/rows/seat.html"
    list_filter = [SeatsOfTable, SeatsOfPlayer]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return Seat.objects.select_related("user").prefetch_related("table").defer("orders")

    def describe(self, request: HttpRequest, row: Seat) -> dict[str, Any]:
        return {"seat": SeatSummary.of(row), "table": TableSummary.of(row.table)}


class MovesOfTable(TableFilter):
    order = "-number"


@admin.register(Move)
class Moves(Section):
    heading = _("Moves")
    row_template = "admin/rows/move.html"
    list_filter = [MovesOfTable]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return Move.objects.prefetch_related("table__seats__user").defer("action")

    def describe(self, request: HttpRequest, row: Move) -> dict[str, Any]:
        seats = sorted(row.table.seats.all(), key=lambda seat: seat.number)
        return {
            "table": TableSummary.of(row.table),
            "number": row.number,
            "at": row.at,
            "by": ""
            if row.actor == TABLE
            else log.reader_then(row.table, log.reader_at(seats, None), row.number).names[row.actor],
            "lines": watching.lines(row.table, seats, [row]),
        }
