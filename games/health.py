"""Whether the workers and the broker keep up, as the health page, the moderators' page and `doctor` report it."""

import os
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import Error
from django.db.models import Count, Min, Q
from django.utils import timezone

from accounts.models import Letter
from games.models import DueResult, GameSearch, Heartbeat, Notice, RatingCursor, Season
from games.notices import channel_health
from games.tables import steps
from jaliz_site import disk, queues
from jaliz_site.leases import DueWork

SWEEP_IS_LATE_SECONDS = 90
WORK_IS_LATE_SECONDS = 60
MAIL_IS_LATE_SECONDS = 600
MAIL_IS_FAILING_ATTEMPTS = 3

Part = dict[str, Any]


def report() -> dict[str, Any]:
    """`status` is "down" while players cannot move, and "degraded" while any other part is unwell."""
    outside = {"broker": _broker(), "disk": _disk()}
    try:
        parts = {"database": {"ok": True}, **outside, "sweep": _sweep(), "tables": _on_time(steps.TABLES)}
        parts |= {
            "bots": _on_time(steps.BOTS),
            "mail": _mail(),
            "channels": channel_health.report(),
            "leagues": _leagues(),
        }
    except Error:
        return {"status": "down", "database": {"ok": False}, **outside}
    if parts["disk"]["full"]:
        return {"status": "down", **parts}
    return {"status": "ok" if all(part["ok"] for part in parts.values()) else "degraded", **parts}


def _broker() -> Part:
    if not queues.uses_redis():
        return {"ok": os.access(settings.DATA_DIR, os.W_OK), "kind": "folder"}
    return {"ok": queues.redis_trouble() is None, "kind": "redis"}


def _disk() -> Part:
    if disk.is_full():
        return {"ok": False, "full": True, "problem": "The disk is full, so no move can be stored."}
    if disk.is_low():
        return {"ok": False, "full": False, "problem": "The disk is nearly full."}
    return {"ok": True, "full": False}


def _sweep() -> Part:
    age = _seconds_since(Heartbeat.objects.filter(name=Heartbeat.SWEEP).values_list("at", flat=True).first())
    # A sweep that lies in the future ran before the clock was set back, and proves nothing about now.
    return {"ok": age is not None and abs(age) < SWEEP_IS_LATE_SECONDS, "seconds_ago": age}


def _on_time(work: DueWork) -> Part:
    """Health check of a queue's lag: how overdue its oldest row is. A worker can stall while the sweep still runs."""
    late = _seconds_since(work.due().values_list(work.due_field, flat=True).first()) or 0
    return {"ok": late < WORK_IS_LATE_SECONDS, "seconds_late": late}


def _mail() -> Part:
    """The backlog is what should have gone by now. Mail that is waiting on purpose is not in it."""
    due = Q(due_at__lte=timezone.now())
    # RFC 3463's X.2.2, a full mailbox, is its owner's trouble and not the operator's.
    ours = ~Q(last_error__regex=r"^\d+ [45]\.2\.2")
    refused = Q(last_error__startswith="5") & ours
    backlogs = [
        rows.filter(due | Q(attempts__gt=0), due_at__isnull=False).aggregate(
            backlog=Count("pk"),
            failing=Count("pk", filter=refused | (Q(attempts__gte=MAIL_IS_FAILING_ATTEMPTS) & ours)),
            refused=Count("pk", filter=refused),
            oldest=Min("due_at", filter=due),
        )
        for rows in (Notice.objects, Letter.objects)
    ]
    backlog, failing, refusals = (sum(part[name] for part in backlogs) for name in ("backlog", "failing", "refused"))
    late = max(_seconds_since(part["oldest"]) or 0 for part in backlogs)
    found = {"ok": not failing and late < MAIL_IS_LATE_SECONDS, "backlog": backlog, "failing": failing}
    # The server's own words may name an address, and anybody can read this.
    problem = {"problem": "The mail server refuses the site's mail. `jaliz doctor` shows its answer."}
    return found | {"seconds_late": late} | (problem if refusals else {})


def league_failures() -> list[str]:
    """The step and the kind of error of each season, rating and search for a game that a worker fails at."""
    pending = (model.objects.filter(due_at__isnull=False) for model in (DueResult, RatingCursor, Season, GameSearch))
    return [error for rows in pending for error in rows.exclude(last_error="").values_list("last_error", flat=True)]


def _leagues() -> Part:
    failing = len(league_failures())
    return {"ok": not failing, "failing": failing}


def _seconds_since(moment: datetime | None) -> int | None:
    return None if moment is None else int((timezone.now() - moment).total_seconds())
