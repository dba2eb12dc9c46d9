"""Creating, looking up and revoking API tokens."""

import hashlib
import secrets
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts import personal, sessions
from accounts.models import User
from games.models import ApiToken

PREFIX = "jaliz_"
MOST_TOKENS = 20
"""For a player and their bot accounts together."""


def make(user: User, label: str, *, can_play: bool) -> str:
    """Returns the token's text, which is stored nowhere."""
    text = PREFIX + secrets.token_hex(24)
    ApiToken.objects.create(user=user, digest=_digest(text), label=label, can_play=can_play)
    return text


def find(text: str) -> ApiToken | None:
    return ApiToken.objects.select_related("user__bot_owner").filter(digest=_digest(text)).first()


def owned_by(user: User) -> QuerySet[ApiToken]:
    """A player's own tokens and their bot accounts'."""
    return ApiToken.objects.filter(Q(user=user) | Q(user__bot_owner=user))


def _digest(text: str) -> str:
    # The text is 192 random bits, so a fast hash is as good as a slow one.
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


@receiver([sessions.access_revoked, personal.leaving])
def revoke_all(user: User, **_: Any) -> None:
    owned_by(user).delete()


@receiver(personal.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    shown = ("user__username", "label", "can_play", "created_at", "used_at")
    return {"api_tokens": list(owned_by(user).order_by("pk").values(*shown))}
