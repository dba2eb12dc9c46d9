"""API error responses: each has an HTTP status, a stable code and a message."""

from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from accounts.limits import LimitReached
from games.models import Table
from games.rules.contract import Refusal
from games.tables import refusals
from jaliz_site import disk


class ApiError(Exception):
    """An error that the API returns as a JSON response."""

    def __init__(self, status: int, code: str, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(code)
        self.status, self.code, self.message, self.details = status, code, message, details or {}

    def response(self) -> JsonResponse:
        body = {"code": self.code, "message": self.message, "details": self.details}
        response = JsonResponse(body, status=self.status)
        if self.status == 401:
            response["WWW-Authenticate"] = "Bearer"
        if "seconds" in self.details and self.status in (429, 503):
            response["Retry-After"] = self.details["seconds"]
        return response


def no_token() -> ApiError:
    return ApiError(401, "no_token", _("This needs a token. Make one in your settings."))


def not_found(request: HttpRequest) -> ApiError:
    """A 404 (401 if anonymous), identical for a private table and one that does not exist."""
    if not request.user.is_authenticated:
        return no_token()
    return ApiError(404, "not_found", _("There is no such table, or it is not yours to see."))


def invalid(where: str, problem: str) -> ApiError:
    said = _("The request is not valid at %(where)s: %(problem)s") % {"where": where[:100], "problem": problem[:300]}
    return ApiError(422, "invalid", said, {"where": where[:100]})


def refused(refusal: Refusal, game: str) -> ApiError:
    return ApiError(409, str(refusal.code), refusals.explain(refusal, game), dict(refusal.details))


def _as_api_error(request: HttpRequest, error: Exception) -> ApiError:
    match error:
        case ApiError():
            return error
        case ValidationError(errors=[first, *_rest]):
            # ninja puts the name of the view's argument after "body".
            place = [part for index, part in enumerate(first["loc"]) if (index, part) != (1, "sent")]
            return invalid(".".join(map(str, place)), str(first["msg"]))
        case HttpError():
            return invalid("body", "it is not JSON")
        case LimitReached():
            return ApiError(429, "rate_limited", error.message, {"seconds": error.seconds})
        case Http404() | Table.DoesNotExist():
            return not_found(request)
        case OperationalError() | InterfaceError():
            code = "disk_full" if disk.caused(error) else "unavailable"
            return ApiError(503, code, _("The site cannot store anything just now. Try again."), {"seconds": 5})
    raise error


def install(api: NinjaAPI) -> None:
    """Register the exception handlers that return JSON errors. Unexpected exceptions go on to Django's log."""
    for kind in (Exception, Http404, HttpError, ValidationError):
        api.add_exception_handler(kind, lambda request, error: _as_api_error(request, error).response())  # type: ignore[arg-type]
