"""A player's own data: handing it to them, and erasing it. Other apps add their part through the two signals."""

import secrets
from contextlib import suppress
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import ProtectedError
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User

# Sent with `user`. Each receiver returns a dict of named sections for the download.
exporting = Signal()
# Sent with `user`, before their row is made anonymous. Receivers must bear being run twice.
leaving = Signal()

_EXPORTED = (
    "email",
    "date_joined",
    "last_login",
    "language",
    "time_zone",
    "keys_enabled",
    "quiet_hours",
    "holiday_until",
    "auto_holiday",
    "mail_off",
    "muted_until",
    "suspended_until",
    "suspension_reason",
)
_RESET = (*(field for field in _EXPORTED if field != "date_joined"), "verified_address", "refused_address")


def export(user: User) -> dict[str, Any]:
    account = {"name": user.name} | {field: getattr(user, field) for field in _EXPORTED}
    account["addresses"] = list(EmailAddress.objects.filter(user=user).values("email", "verified"))
    sections = {"exported_at": timezone.now(), "account": account}
    answers: list[tuple[Any, Any]] = exporting.send(User, user=user)
    for _receiver, more in answers:
        sections |= more
    return sections


def erase(user: User) -> None:
    """Leave only a numbered, nameless row for other people's games to point at."""
    leaving.send(User, user=user)
    with transaction.atomic():
        EmailAddress.objects.filter(user=user).delete()
        user.letters.all().delete()
        user.groups.clear()
        user.user_permissions.clear()
        blank = User()
        for field in _RESET:
            setattr(user, field, getattr(blank, field))
        user.username = f"former~{secrets.token_hex(8)}"
        user.is_active = user.is_staff = user.is_superuser = False
        user.guest_seen_at = None
        user.deleted_at = timezone.now()
        user.set_unusable_password()
        user.save()
    if user.is_guest:
        # Guests come in numbers, so their rows go too, unless a table still needs one.
        with suppress(ProtectedError):
            User.objects.filter(pk=user.pk).delete()
