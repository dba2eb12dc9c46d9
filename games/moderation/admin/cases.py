"""The queues of reports and of appeals, with what is needed to judge each beside it."""

import secrets
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.access import player
from games.models import Message
from games.moderation import cases, watching
from games.moderation.actions import catalog, players, tables
from games.moderation.admin.section import Filter, PlayerFilter, Section, TableFilter, buttons
from games.moderation.models import Appeal, Outcome, Report
from games.tables.history import log
from jaliz_site import wording

LINES_BEFORE, LINES_AFTER = 4, 2


class OutcomeFilter(Filter):
    title, parameter_name = _("Outcome"), "outcome"
    blank = Outcome.OPEN.label
    options = [*Outcome.choices[1:], ("any", _("Any"))]

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows if value == "any" else rows.filter(outcome=value)

    def otherwise(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.filter(outcome=Outcome.OPEN).order_by("pk")


class Queue(Section):
    list_per_page = 10
    cards = True

    def after_action(self, row: Any) -> str:
        return reverse(f"admin:{self.route('changelist')}")

    def page(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {"queue": self.after_action(row)}


@admin.register(Report)
class Reports(Queue):
    heading = _("Reports")
    row_template = "admin/rows/report.html"
    moderator_actions = catalog.ON_REPORT
    list_filter = [OutcomeFilter, PlayerFilter, TableFilter]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        reports = cases.reports_for(player(request)).select_related("by", "player", "message", "club", "settled_by")
        return reports.prefetch_related("table__seats__user")

    def label(self, row: Report) -> str:
        return gettext("Report %(number)s") % {"number": wording.number(row.pk)}

    def describe(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        moderator, table, accused = player(request), row.table, row.player
        described: dict[str, Any] = {"report": row, "chat": _chat_around(row), "lines": []}
        # These need only a reason, so they are buttons of the report's own form. The others have a page.
        quick, further = [], []
        if table and row.message and not row.message.hidden:
            quick += buttons(request, [tables.HideMessage], table)
        if accused:
            quick += buttons(request, [players.Warn], accused)
            quick += [each | {"title": _("Mute for a day")} for each in buttons(request, [players.Mute], accused)]
            further += buttons(request, [players.Mute, players.Rename, players.Suspend], accused)
            described["sanctions"] = accused.sanctions.select_related("by", "appeal").order_by("-pk")[:3]
            described["other_reports"] = cases.reports_for(moderator).filter(player=accused).exclude(pk=row.pk).count()
        if row.club:
            further += buttons(request, catalog.ON_CLUB, row.club)
        if table:
            further += buttons(request, catalog.ON_TABLE, table)
            if not row.message:
                described["lines"] = watching.lines(table, table.seats_in_order(), log.entries(table, most=6))
        quick += buttons(request, catalog.ON_REPORT, row)
        return {**described, "quick": quick, "further": further, "once": secrets.token_hex(8)}


def _chat_around(report: Report) -> list[Message]:
    """The lines around the reported one; without one, the table's or the player's last before the report."""
    lines = Message.objects.select_related("user").order_by("-pk")
    if report.message_id:
        lines = lines.filter(table_id=report.table_id or 0)
        after = lines.filter(pk__gt=report.message_id).reverse()[:LINES_AFTER]
        return [*list(lines.filter(pk__lte=report.message_id)[: LINES_BEFORE + 1])[::-1], *after]
    lines = lines.filter(table_id=report.table_id) if report.table_id else lines.filter(user_id=report.player_id or 0)
    return list(lines.filter(at__lte=report.at)[:LINES_BEFORE])[::-1]


class AppealsOfPlayer(PlayerFilter):
    column = "sanction__player"


@admin.register(Appeal)
class Appeals(Queue):
    heading = _("Appeals")
    row_template = "admin/rows/appeal.html"
    moderator_actions = catalog.ON_APPEAL
    list_filter = [OutcomeFilter, AppealsOfPlayer]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Appeal]:
        return cases.appeals_for(player(request)).select_related("sanction__player", "sanction__by", "settled_by")

    def describe(self, request: HttpRequest, row: Appeal) -> dict[str, Any]:
        return {"appeal": row, "once": secrets.token_hex(8), "quick": buttons(request, catalog.ON_APPEAL, row)}
