"""GET /healthz. It is middleware so that a probe needs no host name, session or HTTPS."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.http.response import HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts import limits
from games import health


class HealthMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path_info not in ("/healthz", "/healthz/"):
            return self.get_response(request)
        report = health.report()
        if constant_time_compare(request.headers.get("X-Jaliz-Doctor", ""), doctor_token()):
            report["request"] = _as_it_arrived(request)
        # Players can move while the broker, the workers or the mail are down, so only a strict probe fails for those.
        passes = report["status"] == "ok" if "strict" in request.GET else report["status"] != "down"
        return JsonResponse(report, status=200 if passes else 503, headers={"Cache-Control": "no-store"})


def doctor_token() -> str:
    """An HMAC that proves that `jaliz doctor` and the web server have the same secret key."""
    return salted_hmac("ops.doctor", "healthz", algorithm="sha256").hexdigest()


def _as_it_arrived(request: HttpRequest) -> dict[str, Any]:
    return {
        "site_url": settings.SITE_URL,
        "host": request.headers.get("Host", ""),
        "is_secure": request.is_secure(),
        "forwarded_for": request.headers.get("X-Forwarded-For", "").replace(",", " ").split(),
        "proxy_count": settings.PROXY_COUNT,
        "counted_address": limits.network_address(request),
    }
