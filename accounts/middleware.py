from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers

from accounts import guests, limits, sessions
from accounts.limits import LimitReached
from accounts.models import User
from jaliz_site import disk
from jaliz_site.htmx import is_htmx
from jaliz_site.wording import UNKNOWN_ZONE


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
        with timezone.override(user.zone):
            response = self.get_response(request)
        # Or Back would show a player's pages to whoever uses the browser after they have signed out.
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response

    def _serve_visitor(self, request: HttpRequest) -> HttpResponse:
        with timezone.override(UNKNOWN_ZONE):
            response = self.get_response(request)
        asks_to_sign_in = is_htmx(request) and response.get("Location", "").startswith(reverse("account_login"))
        if asks_to_sign_in and sessions.suspended_user(request):
            # Another of their open tabs, which would say that the sign-in has expired.
            return sessions.to_suspension_page(request)
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        """Count each posted form against its route's rate limit."""
        if request.method != "POST" or request.resolver_match is None:
            return None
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
