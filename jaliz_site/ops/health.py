"""GET /healthz. It is middleware so that a probe needs no host name, session or HTTPS."""

import os
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import Error
from django.db.models import Count, Min, Q
from django.http import HttpRequest, JsonResponse
from django.http.response import HttpResponseBase
from django.utils import timezone

from accounts.models import Letter
from games.models import Heartbeat, Notice, Table

SWEEP_IS_LATE_SECONDS = 90
BOTS_ARE_LATE_SECONDS = 300
MAIL_IS_LATE_SECONDS = 600
MAIL_IS_FAILING_ATTEMPTS = 3


class HealthMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path_info not in ("/healthz", "/healthz/"):
            return self.get_response(request)
        health = report()
        # Players can move while the broker, the workers or the mail are down, so only a strict probe fails for those.
        passes = health["status"] == "ok" if "strict" in request.GET else health["status"] != "down"
        return JsonResponse(health, status=200 if passes else 503, headers={"Cache-Control": "no-store"})


def report() -> dict[str, Any]:
    broker = _broker()
    try:
        parts = {"database": {"ok": True}, "broker": broker, "sweep": _sweep(), "bots": _bots(), "mail": _mail()}
    except Error:
        return {"status": "down", "database": {"ok": False}, "broker": broker}
    return {"status": "ok" if all(part["ok"] for part in parts.values()) else "degraded", **parts}


def _broker() -> dict[str, Any]:
    if not settings.CELERY_BROKER_URL.startswith("redis"):
        return {"ok": os.access(settings.DATA_DIR, os.W_OK), "kind": "folder"}
    import redis  # A site without Redis never loads it.

    try:
        ping_redis()
    except redis.RedisError:
        return {"ok": False, "kind": "redis"}
    return {"ok": True, "kind": "redis"}


def ping_redis() -> None:
    import redis

    url = settings.CELERY_BROKER_URL
    with redis.Redis.from_url(url, socket_connect_timeout=0.5, socket_timeout=0.5) as client:
        client.ping()


def _sweep() -> dict[str, Any]:
    age = _seconds_since(Heartbeat.objects.filter(name=Heartbeat.SWEEP).values_list("at", flat=True).first())
    return {"ok": age is not None and age < SWEEP_IS_LATE_SECONDS, "seconds_ago": age}


def _bots() -> dict[str, Any]:
    """Bots have a process of their own, which can stop while the sweep goes on."""
    due = Table.objects.filter(bot_due_at__lte=timezone.now()).order_by("bot_due_at")
    late = _seconds_since(due.values_list("bot_due_at", flat=True).first()) or 0
    return {"ok": late < BOTS_ARE_LATE_SECONDS, "seconds_late": late}


def _mail() -> dict[str, Any]:
    """The backlog is what should have gone by now. Mail that waits out quiet hours or a digest is not in it."""
    due = Q(due_at__lte=timezone.now())
    backlogs = [
        rows.filter(due | Q(attempts__gt=0), due_at__isnull=False).aggregate(
            backlog=Count("pk"),
            failing=Count("pk", filter=Q(attempts__gte=MAIL_IS_FAILING_ATTEMPTS)),
            oldest=Min("due_at", filter=due),
        )
        for rows in (Notice.objects, Letter.objects)
    ]
    failing = sum(part["failing"] for part in backlogs)
    late = max(_seconds_since(part["oldest"]) or 0 for part in backlogs)
    return {
        "ok": not failing and late < MAIL_IS_LATE_SECONDS,
        "backlog": sum(part["backlog"] for part in backlogs),
        "failing": failing,
        "seconds_late": late,
    }


def _seconds_since(moment: datetime | None) -> int | None:
    return None if moment is None else int((timezone.now() - moment).total_seconds())
