"""Keeps pages readable while the disk is full, and tells a player why a change was not stored."""

import logging
import sys
from collections.abc import Callable
from typing import Any

from django.core.signals import got_request_exception
from django.db import OperationalError, connection
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from jaliz_site import disk
from jaliz_site.htmx import is_htmx

_MET_FULL_DISK = "jaliz.met_full_disk"

logger = logging.getLogger(__name__)


class FullDiskMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method in ("GET", "HEAD"):
            with connection.execute_wrapper(_skip_update_without_room):
                response = self.get_response(request)
        else:
            response = self.get_response(request)
        return _refusal(request) if _MET_FULL_DISK in request.META else response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _refusal(request) if disk.caused(exception) else None


@receiver(got_request_exception)
def _note_failed_middleware(request: HttpRequest | None = None, **_signal: Any) -> None:
    """`process_exception` hears only of a view's errors, and middleware writes too: sessions, limits, one-time ids."""
    if request and (error := sys.exception()) and disk.caused(error):
        request.META[_MET_FULL_DISK] = True


def _refusal(request: HttpRequest) -> HttpResponse:
    logger.error("The disk is full, so a change was refused.")
    message = _("The site has run out of disk space, so that was not saved. Nothing else is lost. Try again later.")
    if is_htmx(request):
        return HttpResponse(message, "text/plain; charset=utf-8", status=507)
    return render(request, "accounts/limit_reached.html", {"message": message}, status=507)


def _skip_update_without_room(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """Showing a page only notes such things as "seen up to here", and the page is right without them."""
    try:
        return execute(sql, *rest)
    except OperationalError as error:
        if sql.startswith("UPDATE") and not connection.in_atomic_block and disk.caused(error):
            return None
        raise
