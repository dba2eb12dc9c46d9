"""Whether a player has just typed their password, which they must have before adding another way into their account."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User

SESSION_KEY = "password_typed"
LASTS = timedelta(minutes=15)


def note_password(request: HttpRequest, user: User) -> None:
    request.session[SESSION_KEY] = [user.pk, timezone.now().timestamp()]


def is_fresh(request: HttpRequest, user: User) -> bool:
    """Whether the user has recently entered their password, or has none."""
    user_id, typed_at = request.session.get(SESSION_KEY, (None, 0))
    is_recent = user_id == user.pk and typed_at > (timezone.now() - LASTS).timestamp()
    return is_recent or not user.has_usable_password()
