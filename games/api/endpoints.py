"""The API's URLconf, OpenAPI document and docs page, and the caching headers of every response."""

import json
from functools import cache
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.urls import Resolver404, path, resolve
from django.utils import timezone, translation
from django.utils.cache import get_conditional_response, patch_vary_headers, set_response_etag
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from ninja import NinjaAPI

from games.api import acting, auth, errors, game_types, reading
from games.api.errors import ApiError
from games.api.middleware import PREFIX

DESCRIPTION = """Play Jaliz and Golf from a program. Make a token or a bot account in the site's settings, and send it
as `Authorization: Bearer TOKEN`.

1. Ask `GET /me/games?waiting=true`, with the last answer's `ETag` in `If-None-Match`: nothing new is a 304.
2. Read the table. `view` is what your seat knows, `prompt` what it is asked, and `choices` what it may do.
3. Send an action to `POST /tables/{code}/moves`, with an `Idempotency-Key` so that a retry is safe.

A refusal changes nothing, and has a stable `code` and a `message`. After a 429, wait for `Retry-After` seconds."""


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)


api = Api(title="Jaliz", version="1", description=DESCRIPTION, auth=auth.Token(), openapi_url=None, docs_url=None)
api.add_router("", reading.router)
api.add_router("", acting.router)
errors.install(api)


@cache
def document() -> dict[str, Any]:
    """The OpenAPI document."""
    described = game_types.fill_in(api.get_openapi_schema(path_prefix=PREFIX))
    del described["components"]["securitySchemes"]["OptionalToken"]
    for operation in (each for methods in described["paths"].values() for each in methods.values()):
        if operation["security"] == [{"OptionalToken": []}]:
            operation["security"] = [{"Token": []}, {}]
    return described


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return HttpResponse(json.dumps(document()), content_type="application/json")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("api/docs.html"))


@require_safe
def to_docs(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(f"{PREFIX}docs")


urlpatterns = [
    path(PREFIX[1:], to_docs),
    path(f"{PREFIX[1:]}docs", docs),
    path(f"{PREFIX[1:]}openapi.json", openapi),
    path(PREFIX[1:], api.urls),
]


def serve(request: HttpRequest) -> HttpResponseBase:
    request.user = AnonymousUser()
    with translation.override(translation.get_language_from_request(request)), timezone.override("UTC"):
        response = _answer(request)
    response["Cache-Control"] = "private, no-cache"
    patch_vary_headers(response, ["Authorization", "Accept-Language"])
    if request.method == "GET" and response.status_code == 200:
        set_response_etag(response)
        if "If-None-Match" in request.headers:
            response = get_conditional_response(request, response.get("ETag"), response=response) or response
    if response.status_code in (200, 201, 204):
        auth.note_use(vars(request).get("auth"))
    return response


def _answer(request: HttpRequest) -> HttpResponse:
    try:
        request.resolver_match = match = resolve(request.path_info, __name__)
    except Resolver404:
        said = _("The API has no such address. They are listed at %(address)s.") % {"address": f"{PREFIX}docs"}
        return ApiError(404, "no_such_address", said).response()
    response: HttpResponse = match.func(request, **match.kwargs)
    if response.status_code == 405:
        allowed = response["Allow"]
        said = _("This address takes only %(methods)s.") % {"methods": allowed}
        response = ApiError(405, "wrong_method", said).response()
        response["Allow"] = allowed
    return response
