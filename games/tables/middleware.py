"""Long polling: an open page asks whether there is news since the version that it shows.

The answer is made here, before sessions and URL resolving. If there is no news, the web server's gateway holds it back
until there is (see jaliz_site/ops/processes/long_polls.py). Under any other server it goes out at once.
"""

import hmac
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.conf import settings
from django.db import Error
from django.db.models import Count, Max, Sum
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone

from games.models import Invitation, Seat, Table
from games.models.seat import PRESENT_FOR
from games.tables import sql
from jaliz_site import disk

_ADDRESS = re.compile(r"/poll/(([0-9]{1,18}|home)-([0-9]{1,18}))-([0-9a-f]{24})/")


class Topic(NamedTuple):
    """A kind of page that can be long-polled: a function that reads versions in bulk, and the polling interval."""

    read_versions: Callable[[Sequence[int]], dict[int, int]]
    every_seconds: float


class NoNews(HttpResponse):
    """A 204 response: page `key` of the topic is still at `version`. The gateway holds it as a long poll."""

    def __init__(self, topic: Topic, key: int, version: int) -> None:
        super().__init__(status=204)
        self.topic, self.key, self.version = topic, key, version


def home_versions(user_ids: Sequence[int]) -> dict[int, int]:
    """For each player, a number that changes whenever one of their unfinished tables or invitations does."""
    seats = Seat.objects.filter(user__in=user_ids, table__ended_at=None).values_list("user")
    invitations = Invitation.objects.filter(user__in=user_ids).values_list("user")
    versions = dict.fromkeys(user_ids, 0)
    for rows in (seats, invitations):
        for user_id, *numbers in rows.annotate(Count("pk"), Max("pk"), Sum("table__version")):
            # Unlike a string's, the hash of integers is the same in every process.
            versions[user_id] = hash((versions[user_id], *map(int, numbers))) % 10**15
    return versions


TABLES, HOMES = Topic(sql.select_versions, 0.08), Topic(home_versions, 0.5)


def poll_url(table: Table, seat: Seat | None) -> str:
    """The address that a table's page polls. It is signed, so only somebody who was shown the table has it."""
    return _signed_url(f"{table.pk}-{seat.pk if seat else 0}")


def home_poll_url(user_id: int) -> str:
    return _signed_url(f"home-{user_id}")


def _signed_url(ids: str) -> str:
    return f"/poll/{ids}-{_signature(ids)}/"


def _signature(ids: str) -> str:
    return hmac.digest(settings.SECRET_KEY.encode(), f"poll:{ids}".encode(), "sha256")[:12].hex()


class PollMiddleware:
    """`?v=N` gives 204 while the page is at version N, else 200. `X-Version` has the version.

    A seated player's poll says that they have the table open, and `X-Present` lists the seats of all who do.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        address = _ADDRESS.fullmatch(request.path_info)
        if address is None:
            return self.get_response(request)
        ids, page, whose, signature = address.groups()
        try:
            is_signed = hmac.compare_digest(signature, _signature(ids))
            response = _answer(request, page, int(whose)) if is_signed else HttpResponse(status=404)
        except Error:
            response = HttpResponse(status=503)
        response["Content-Type"], response["Cache-Control"] = "text/plain", "no-store"
        return response


def _answer(request: HttpRequest, page: str, whose: int) -> HttpResponse:
    topic, key = (HOMES, whose) if page == "home" else (TABLES, int(page))
    if (version := topic.read_versions([key]).get(key)) is None:
        return HttpResponse(status=404)
    present = _note_presence(key, whose) if topic is TABLES and whose else ""
    if request.GET.get("v") != str(version):
        response = HttpResponse()
    elif request.GET.get("present", present) != present or "wait" not in request.GET:
        response = HttpResponse(status=204)
    else:
        response = NoNews(topic, key, version)
    response["X-Version"], response["X-Present"] = version, present
    return response


def _note_presence(table_id: int, seat_id: int) -> str:
    """Mark a seat as present, and list the numbers of the present seats whose players let that be seen."""
    now, numbers = timezone.now(), []
    seats = Seat.objects.filter(table=table_id).order_by("number")
    for pk, number, present_at, is_shown in seats.values_list("pk", "number", "present_at", "user__shows_presence"):
        # Not on every poll, since each write is a commit.
        if pk == seat_id and (present_at is None or present_at < now - PRESENT_FOR / 2):
            with disk.unless_full():
                Seat.objects.filter(pk=pk).update(present_at=now)
        if is_shown and (pk == seat_id or (present_at and present_at > now - PRESENT_FOR)):
            numbers.append(str(number))
    return " ".join(numbers)
