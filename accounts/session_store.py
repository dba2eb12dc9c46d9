"""The session engine and middleware, which keep a late response from ending or replacing a sign-in.

Signing in changes the session's key, while other requests may still be on their way with the old one. Django's
middleware would let their responses delete the new cookie, or overwrite it. So there are two cookies:

- `sessionid` is set only by the response that signs in or changes a signed-in session's key, and is never deleted;
- `session_fallback` takes every other write, and counts only while `sessionid` names no live session.
"""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse

FALLBACK_COOKIE = "session_fallback"


class SessionStore(db.SessionStore):
    """A database session that tries a second key if the first is gone."""

    def __init__(self, session_key: str | None = None, fallback_key: str | None = None) -> None:
        super().__init__(session_key or fallback_key)
        self.fallback_key = fallback_key

    def load(self) -> dict[str, Any]:
        tried, stored = self.session_key, super().load()
        if self.session_key is None and self.fallback_key not in (None, tried):
            self._session_key = self.fallback_key
            return super().load()
        return stored

    def flush(self) -> None:
        """End both sessions, so that signing out never falls back to an earlier sign-in."""
        super().flush()
        if self.fallback_key:
            self.delete(self.fallback_key)


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(*_sent_keys(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            response = super().process_response(request, response)
        except SessionInterrupted:  # Another request has changed the key meanwhile. This one's answer still stands.
            return response
        cookie = response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        if cookie is not None and cookie.value:
            signs_in = auth.SESSION_KEY in request.session and cookie.value not in _sent_keys(request)
            name = settings.SESSION_COOKIE_NAME if signs_in else FALLBACK_COOKIE
            response.cookies[name] = cookie.value
            response.cookies[name].update(cookie)
        return response


def _sent_keys(request: HttpRequest) -> list[str | None]:
    keys = (request.COOKIES.get(name, "") for name in (settings.SESSION_COOKIE_NAME, FALLBACK_COOKIE))
    return [key if key.isascii() and key.isalnum() else None for key in keys]
