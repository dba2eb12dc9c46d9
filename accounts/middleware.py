from collections.abc import Callable
from pathlib import PurePosixPath

from django.contrib import messages
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext

from accounts import guests, limits, sessions, zones
from accounts.limits import LimitReached
from accounts.models import User
from jaliz_site import disk
from jaliz_site.htmx import is_htmx
from jaliz_site.wording import UNKNOWN_ZONE

LONGEST_VALUE = 10_000
"""Posted values are truncated to this. It exceeds every field's maximum, so the field still gives its own error."""


class PlayerMiddleware:
    """Serves each player in their own language and time zone, from the row that authentication reads anyway."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        user = sessions.suspended_since_last_request(request) or request.user
        if not isinstance(user, User):
            return self._serve_visitor(request)
        if user.is_suspended:
            return sessions.turn_away(request, user)
        if (user.is_guest or user.name_only) and guests.note_visit(user):
            # The session is their only way in, so it must not run out while they keep coming.
            request.session.modified = True
        if user.language:
            translation.activate(user.translation_code)
            request.LANGUAGE_CODE = user.reads
        if not user.time_zone and (zone := zones.of_browser(request)):
            user.time_zone = zone
            with disk.unless_full():
                user.save(update_fields=["time_zone"])
        with timezone.override(user.zone):
            response = self.get_response(request)
        if response.status_code == 405 and is_page_request(request):
            return _to_page_of_button(request)
        # Or Back would show a player's pages to whoever uses the browser after they have signed out.
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response

    def _serve_visitor(self, request: HttpRequest) -> HttpResponse:
        if is_page_request(request) and (heir := sessions.merged_since_last_request(request)):
            return sessions.ask_to_sign_in_as(request, heir)
        with timezone.override(UNKNOWN_ZONE):
            response = self.get_response(request)
        asks_to_sign_in = is_htmx(request) and response.get("Location", "").startswith(reverse("account_login"))
        if asks_to_sign_in and sessions.suspended_user(request):
            # Another of their open tabs, which would say that the sign-in has expired.
            return sessions.to_suspension_page(request)
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        """Cut a posted form's values to a bounded length, and count it against its route's rate limit."""
        if request.method != "POST" or request.resolver_match is None:
            return None
        _cut_long_values(request)
        who = request.user if isinstance(request.user, User) else request
        try:
            limits.spend_on_form(request.resolver_match.view_name, who)
        except LimitReached as limit:
            return self.process_exception(request, limit)
        except OperationalError as error:
            # The form will meet the same full disk, and be told so there.
            if not disk.caused(error):
                raise
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, sessions.Suspended):
            return sessions.turn_away(request, exception.user)
        if isinstance(exception, LimitReached):
            if is_htmx(request):
                response = HttpResponse(exception.message, "text/plain; charset=utf-8", status=429)
            else:
                response = render(request, "accounts/limit_reached.html", {"message": exception.message}, status=429)
            response["Retry-After"] = exception.seconds
            return response
        return None


def is_page_request(request: HttpRequest) -> bool:
    """Whether a browser is opening a page, and not sending a form or fetching something for one."""
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")


def _to_page_of_button(request: HttpRequest) -> HttpResponse:
    """Redirect a GET of a POST-only URL (as after signing in) to the nearest parent path that is a page."""
    messages.info(request, gettext("Nothing was done yet. Please press the button again."))
    for parent in PurePosixPath(request.path).parents:
        if is_valid_path(f"{parent}/"):
            return HttpResponseRedirect(escape_uri_path(f"{parent}/"))
    return redirect("home")


def _cut_long_values(request: HttpRequest) -> None:
    """Bound the work that any view, present or future, can be made to do on one typed value."""
    if any(len(value) > LONGEST_VALUE for _name, values in request.POST.lists() for value in values):
        cut = QueryDict(mutable=True)
        for name, values in request.POST.lists():
            cut.setlist(name, [value[:LONGEST_VALUE] for value in values])
        request.POST = cut  # type: ignore[assignment]
