"""Middleware that rejects oversized or malformed requests and unknown hosts, before reading the body or database."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.translation import gettext as _

from jaliz_site import domains
from jaliz_site.integers import whole_number


class RequestGuardMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if (objection := _objection(request)) is None:
            return self.get_response(request)
        with translation.override(translation.get_language_from_request(request)):
            response = HttpResponse(_explanation(objection), "text/plain; charset=utf-8", status=_STATUS[objection])
        response["X-Content-Type-Options"] = "nosniff"
        return response


_STATUS = {"large": 413, "long": 414, "nul": 400, "host": 400}


def _objection(request: HttpRequest) -> str | None:
    length, query = str(request.META.get("CONTENT_LENGTH", "")), request.META.get("QUERY_STRING", "")
    if length.isdecimal() and whole_number(length, most=settings.MAX_REQUEST_BYTES) is None:
        return "large"
    if len(request.path) + len(query) > settings.MAX_ADDRESS_LENGTH:
        return "long"
    # PostgreSQL cannot so much as search for a NUL.
    if "\0" in request.path or "%00" in query:
        return "nul"
    host, _port = split_domain_port(request.META.get("HTTP_HOST") or request.META["SERVER_NAME"])
    if settings.ANSWERS_LOCAL_NETWORK:
        return None if validate_host(host, settings.NAMED_HOSTS) or domains.is_local(host) else "host"
    return None if validate_host(host, settings.ALLOWED_HOSTS) else "host"


def _explanation(objection: str) -> str:
    if objection == "large":
        return _("That is too much to send at once. The limit is one megabyte.")
    if objection == "host":
        return _("This site is at %(address)s. To serve it under another name, set SITE_URL.") % {
            "address": settings.SITE_URL
        }
    return _("That address is too long, or has a character that no address here has.")
