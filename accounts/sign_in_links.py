"""Links that sign in to an account once: for a player's other device, or for somebody who is locked out."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import SignInLink, User

Purpose = SignInLink.Purpose

LIFETIMES = {
    Purpose.DEVICE: timedelta(minutes=10),
    Purpose.RECOVERY: timedelta(hours=24),
    Purpose.REPEAT: timedelta(minutes=10),
}

# Both are sent with `link`, in the transaction that makes or uses it. A receiver of `using` may raise as `use` does.
made = Signal()
using = Signal()


class Refused(Exception):
    """The link cannot be used now. The text says why."""


class Spent(Exception):
    """The link is no longer valid, for example because a concurrent request has just used it."""


def make(user: User, purpose: Purpose, *, by: User | None = None, secret: str = "") -> str:
    """Store a link in place of the account's last one for this purpose. Returns its secret, which is not stored."""
    secret = secret or secrets.token_urlsafe(24)
    with transaction.atomic():
        user.sign_in_links.filter(purpose=purpose).delete()
        link = user.sign_in_links.create(
            digest=_digest(secret),
            purpose=purpose,
            made_by=by or user,
            session_hash=user.get_session_auth_hash(),
            expires_at=timezone.now() + LIFETIMES[purpose],
        )
        made.send(SignInLink, link=link)
    return secret


def address(secret: str) -> str:
    return settings.SITE_URL + reverse("sign_in_link", args=[secret])


def find(secret: str, *purposes: Purpose) -> SignInLink | None:
    """The link with this secret, if it still works."""
    live = SignInLink.objects.filter(purpose__in=purposes, expires_at__gt=timezone.now(), user__is_active=True)
    link = live.select_related("user").filter(digest=_digest(secret)).first()
    return link if link and constant_time_compare(link.session_hash, link.user.get_session_auth_hash()) else None


@transaction.atomic
def use(link: SignInLink) -> None:
    """Consume a single-use link. Raises `Spent` or `Refused`."""
    # Of two requests at once, only one deletes the row.
    if not SignInLink.objects.filter(pk=link.pk).delete()[0]:
        raise Spent
    using.send(SignInLink, link=link)


def tidy() -> None:
    SignInLink.objects.filter(expires_at__lt=timezone.now()).delete()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
