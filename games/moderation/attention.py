"""What the moderators' first page lists. Each part is a short read of an index."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Letter, User
from games import health
from games.models import Heartbeat, Hold, Notice, Seat, Status, Table
from games.moderation import cases
from games.moderation.models import Outcome, Report

STALLED_AFTER = timedelta(days=3)
SHOWN = 5
MOST_COUNTED = 99


def stalled(tables: QuerySet[Table]) -> QuerySet[Table]:
    """The tables idle for days with no pause or clock that allows it, longest idle first."""
    now = timezone.now()
    in_time = Exists(Seat.objects.filter(table=OuterRef("pk"), deadline__gt=now))
    idle = tables.filter(status=Status.RUNNING, active_at__lt=now - STALLED_AFTER, hold__in=["", Hold.MODERATOR])
    return idle.filter(Q(pace_hours=None) | ~in_time).order_by("active_at")


def failing(tables: QuerySet[Table]) -> QuerySet[Table]:
    """The tables whose background step fails. One failure with no error is only a step under way."""
    return tables.filter(failures__gt=0).exclude(failures=1, last_error="").order_by("-failures")


def with_players(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.defer("state", "seed", "result").prefetch_related("seats__user")


def _count(rows: QuerySet[Any]) -> int:
    return rows.values("pk")[: MOST_COUNTED + 1].count()


def _mail_retries() -> set[str]:
    """What the mail server said of the first few mails that it would not take."""
    pending = (rows.filter(due_at__isnull=False).exclude(last_error="") for rows in (Notice.objects, Letter.objects))
    return {error for rows in pending for error in rows.order_by("due_at").values_list("last_error", flat=True)[:SHOWN]}


def summary(moderator: User) -> dict[str, Any]:
    tables = with_players(Table.objects.all())
    reports = cases.reports_for(moderator).filter(outcome=Outcome.OPEN)
    report_count = _count(reports)
    return {
        "report_count": report_count,
        "reports": reports.select_related("player").order_by("pk")[:SHOWN],
        "reports_for_others": _count(Report.objects.filter(outcome=Outcome.OPEN)) > report_count,
        "appeal_count": _count(cases.appeals_for(moderator).filter(outcome=Outcome.OPEN)),
        "most_counted": MOST_COUNTED,
        "stalled": stalled(tables)[:SHOWN],
        "failing": failing(tables)[:SHOWN],
        "health": health.report(),
        "worker_ran_at": Heartbeat.objects.filter(name=Heartbeat.SWEEP).values_list("at", flat=True).first(),
        "mail_retries": _mail_retries(),
    }
