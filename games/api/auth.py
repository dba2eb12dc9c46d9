"""API authentication: a bearer token, or anonymous. Every request is rate-limited here."""

from contextlib import suppress

from django.db import Error
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from ninja.security import HttpBearer

from accounts import limits
from games.api import errors, tokens
from games.api.errors import ApiError
from games.models import ApiToken


class Token(HttpBearer):
    """Bearer-token authentication. Anything but a GET needs a token with `can_play`."""

    def __call__(self, request: HttpRequest) -> object:
        if "Authorization" in request.headers:
            return super().__call__(request) or self.authenticate(request, "")
        limits.spend_in_memory("api_visitor", request)
        return self.without_token()

    def without_token(self) -> object:
        raise errors.no_token()

    def authenticate(self, request: HttpRequest, token: str) -> ApiToken:
        found = tokens.find(token.strip())
        if found is None or not found.user.is_active:
            limits.spend_in_memory("api_visitor", request)
            raise ApiError(401, "bad_token", _("That token is wrong, or has been revoked."))
        user = found.user
        if user.language:
            translation.activate(user.translation_code)
        timezone.activate(user.zone)
        limits.spend_in_memory("api", user)
        if user.is_suspended or (user.bot_owner and user.bot_owner.is_suspended):
            raise ApiError(401, "suspended", _("This account is suspended."))
        if request.method != "GET" and not found.can_play:
            raise ApiError(403, "read_only", _("This token can only read. Make one that can play."))
        request.user = user
        return found


class OptionalToken(Token):
    """Bearer-token authentication that also allows anonymous requests, which get only public data."""

    def without_token(self) -> object:
        return True


def note_use(token: object) -> None:
    """Update the token's `used_at`, at most once a day to save writes."""
    now = timezone.now()
    if isinstance(token, ApiToken) and (token.used_at is None or token.used_at.date() != now.date()):
        with suppress(Error):  # The answer is right without it, as when the disk is full.
            ApiToken.objects.filter(pk=token.pk).update(used_at=now)
