"""Visitors who play without an account. Signing up keeps a guest's row, and so their games."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone, translation

from accounts import limits, personal, zones
from accounts.models import NIGHT, User
from jaliz_site import disk

KEPT_IDLE_FOR = timedelta(days=14)
_CLEARED_AT_ONCE = 500


def are_welcome() -> bool:
    """Whether visitors may play as guests, which needs a site that anybody may join."""
    return settings.SIGNUP == "open"


def may_open_tables(user: User | None) -> bool:
    """Whether the user may create tables. On a site that has guests turned off, a guest has only the guided games."""
    return user is not None and (are_welcome() or not user.is_guest)


def start(request: HttpRequest, *, on_any_site: bool = False) -> User:
    """The signed-in player, or else a new guest, signed in. May raise LimitReached.

    A guided game and asking for one's seat back work `on_any_site`, even one that otherwise has no guests.
    """
    if isinstance(request.user, User):
        return request.user
    if not (on_any_site or are_welcome()):
        raise PermissionDenied
    limits.spend("guest", request)
    guest = User.objects.create_user(
        # No chosen name has a tilde.
        f"guest~{secrets.token_hex(8)}",
        is_guest=True,
        guest_seen_at=timezone.now(),
        language=translation.get_language(),
        time_zone=zones.of_browser(request),
    )
    auth.login(request, guest)
    return guest


def row_to_fill(request: HttpRequest, name: str) -> User:
    """The unsaved `User` for a sign-up. A guest's existing row is reused, so that they keep their games."""
    is_guest = isinstance(request.user, User) and request.user.is_guest
    user = User.objects.get(pk=request.user.pk or 0) if is_guest else User(password=make_password(None))
    user.username, user.language = name, request.LANGUAGE_CODE
    user.is_guest, user.guest_seen_at = False, None
    user.time_zone, user.quiet_hours = user.time_zone or zones.of_browser(request), user.quiet_hours or list(NIGHT)
    return user


def note_visit(guest: User) -> bool:
    """Update a guest's or newcomer's last-seen time, at most once a day, so that their moves cost no extra write."""
    now = timezone.now()
    if guest.guest_seen_at is None or guest.guest_seen_at < now - timedelta(days=1):
        with disk.unless_full():
            row = User.objects.filter(Q(is_guest=True) | Q(name_only=True), pk=guest.pk)
            return bool(row.update(guest_seen_at=now))
    return False


def clear_idle() -> None:
    idle = User.objects.filter(is_guest=True, guest_seen_at__lt=timezone.now() - KEPT_IDLE_FOR)
    for guest in idle[:_CLEARED_AT_ONCE]:
        personal.erase(guest)
