"""Health checks of the channels' services. The report is public, so it holds counts and no addresses."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import Count, Min, Q
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Channel, Delivery, Notice, ServiceState

LATE_SECONDS = 120
FAILING_TOGETHER = 3
"""A service is unhealthy when this many owners' channels fail and none works. One dead webhook is not an outage."""


def report() -> dict[str, Any]:
    """The channels' health report: `seconds_late`, the age of the oldest unrouted notice, and each service's status."""
    live = Channel.objects.filter(off_reason="", service__in=settings.CHANNELS)
    failing = Q(failing_since__isnull=False)
    counts = live.values("service").annotate(
        linked=Count("pk"),
        failing=Count("pk", filter=failing),
        owners=Count("user", filter=failing, distinct=True),
    )
    by_service = {each["service"]: each for each in counts}
    due = Delivery.objects.filter(due_at__lte=timezone.now()).values("channel__service")
    backlogs = {
        each["channel__service"]: each
        for each in due.annotate(backlog=Count("pk"), oldest=Min(Greatest("due_at", "channel__free_at")))
    }
    states = ServiceState.objects.in_bulk()
    services = {
        name: _service(name, by_service.get(name, {}), backlogs.get(name, {}), states.get(name))
        for name in settings.CHANNELS
    }
    unrouted = Notice.objects.filter(is_unrouted=True).order_by("pk").values_list("created_at", flat=True)
    late = _seconds_since(unrouted.first()) if by_service else 0
    return {
        "ok": late < LATE_SECONDS and all(each["ok"] for each in services.values()),
        "seconds_late": late,
        **services,
    }


def _service(
    name: str, counts: Mapping[str, Any], pending: Mapping[str, Any], state: ServiceState | None
) -> dict[str, Any]:
    late, problem = _seconds_since(pending.get("oldest")), ""
    if name in settings.CHAT_BOTS:
        if state and state.problem:
            problem = state.problem
        elif state is None or _seconds_since(state.free_at) > LATE_SECONDS:
            problem = "No worker polls the bot."
    if not problem and counts.get("owners", 0) >= FAILING_TOGETHER and counts["failing"] == counts["linked"]:
        problem = "Every channel of this service is failing."
    found = {"ok": not problem and late < LATE_SECONDS, "backlog": pending.get("backlog", 0), "seconds_late": late}
    return found | {"failing": counts.get("failing", 0)} | ({"problem": problem} if problem else {})


def _seconds_since(moment: datetime | None) -> int:
    return max(0, int((timezone.now() - moment).total_seconds())) if moment else 0
