"""Accounts made from a name alone, by somebody who follows an invitation link. They have no password yet."""

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts import guests, personal
from accounts.models import User

_CLEARED_AT_ONCE = 500


def are_welcome() -> bool:
    return settings.SIGNUP != "closed"


def create(request: HttpRequest, name: str) -> User:
    """Store the account, without signing in."""
    user = guests.row_to_fill(request, name)
    user.name_only, user.guest_seen_at = True, timezone.now()
    user.save()
    return user


def clear_idle(without_games: QuerySet[User]) -> None:
    """Erase the newcomers among these players who have stayed away and have no address, which frees their names."""
    away_since = timezone.now() - guests.KEPT_IDLE_FOR
    idle = without_games.filter(name_only=True, verified_address="", guest_seen_at__lt=away_since)
    for user in idle[:_CLEARED_AT_ONCE]:
        personal.erase(user)
