"""Keeps pages readable while the disk is full, and tells a player why a change was not stored."""

import logging
from collections.abc import Callable
from typing import Any

from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from jaliz_site import disk
from jaliz_site.htmx import is_htmx

logger = logging.getLogger(__name__)


class FullDiskMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method not in ("GET", "HEAD"):
            return self.get_response(request)
        with connection.execute_wrapper(_skip_update_without_room):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not disk.caused(exception):
            return None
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
