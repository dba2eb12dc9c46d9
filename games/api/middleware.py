"""Middleware that routes /api/v1/ to the API before the session middleware, so that cookies never authenticate."""

from collections.abc import Callable
from importlib import import_module

from django.http import HttpRequest
from django.http.response import HttpResponseBase

PREFIX = "/api/v1/"


class ApiMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(PREFIX):
            return self.get_response(request)
        # Imported here: a site that nobody programs for does not pay the API's memory.
        response: HttpResponseBase = import_module("games.api.endpoints").serve(request)
        return response
