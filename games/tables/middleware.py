"""Answers "anything since version N?" from one indexed read, before sessions, users or URL resolving."""

import hmac
import re
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import Error, OperationalError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone

from games.models import Seat, Table
from games.tables import sql

_ADDRESS = re.compile(r"/poll/([0-9]{1,18})-([0-9]{1,18})-([0-9a-f]{24})/")


def poll_url(table: Table, seat: Seat | None) -> str:
    """The address that an open page polls. It is signed, so only somebody who was shown the table has it."""
    ids = f"{table.pk}-{seat.pk if seat else 0}"
    return f"/poll/{ids}-{_signature(ids)}/"


def polled_table(path: str) -> int | None:
    """The id of the table that a path polls, if it is a poll's and rightly signed."""
    address = _ADDRESS.fullmatch(path)
    return int(address[1]) if address and _is_signed(*address.groups()) else None


def _is_signed(table_id: str, seat_id: str, signature: str) -> bool:
    return hmac.compare_digest(signature, _signature(f"{table_id}-{seat_id}"))


def _signature(ids: str) -> str:
    return hmac.digest(settings.SECRET_KEY.encode(), f"poll:{ids}".encode(), "sha256")[:12].hex()


class PollMiddleware:
    """GET `?v=N` gives 204 while the table is at version N, else 200. POST also says that the player is there."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        address = _ADDRESS.fullmatch(request.path_info)
        if address is None:
            return self.get_response(request)
        try:
            status = _answer(request, *address.groups())
        except Error:
            status = 503
        return HttpResponse(status=status, content_type="text/plain", headers={"Cache-Control": "no-store"})


def _answer(request: HttpRequest, table_id: str, seat_id: str, signature: str) -> int:
    if not _is_signed(table_id, seat_id, signature):
        return 404
    version = sql.select_versions([int(table_id)]).get(int(table_id))
    if version is None:
        return 404
    if request.method == "POST" and seat_id != "0":
        # With a full disk, mail may come a little sooner. The poll itself has its answer.
        with suppress(OperationalError):
            Seat.objects.filter(pk=seat_id).update(present_at=timezone.now())
    return 204 if request.META.get("QUERY_STRING") == f"v={version}" else 200
