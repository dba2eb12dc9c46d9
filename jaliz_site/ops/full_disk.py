"""Tells a player that a change was not stored because the disk is full."""

import logging
import sys
from collections.abc import Callable
from typing import Any

from django.core.signals import got_request_exception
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
        response = self.get_response(request)
        return _refusal(request) if _MET_FULL_DISK in request.META else response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _refusal(request) if disk.caused(exception) else None


@receiver(got_request_exception)
def _note_failed_middleware(request: HttpRequest | None = None, **_signal: Any) -> None:
    """Flag a disk-full error in middleware (sessions, limits, one-time ids): `process_exception` sees only views'."""
    if request and (error := sys.exception()) and disk.caused(error):
        request.META[_MET_FULL_DISK] = True


def _refusal(request: HttpRequest) -> HttpResponse:
    logger.error("The disk is full, so a change was refused.")
    message = _("The site has run out of disk space, so that was not saved. Nothing else is lost. Try again later.")
    if is_htmx(request):
        return HttpResponse(message, "text/plain; charset=utf-8", status=507)
    return render(request, "accounts/limit_reached.html", {"message": message}, status=507)
