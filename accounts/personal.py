"""Personal data export and account erasure. Other apps add their part through the two signals."""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import ProtectedError
from django.dispatch import Signal
from django.utils import timezone, translation

from accounts.models import User

# Sent with `user`. Each receiver returns a dict of named sections for the download; a long one as an iterator.
exporting = Signal()
# Sent with `user`, before their row is made anonymous. Receivers must bear being run twice.
leaving = Signal()

_EXPORTED = (
    "email",
    "date_joined",
    "last_login",
    "language",
    "time_zone",
    "feminine",
    "keys_enabled",
    "picture",
    "colour",
    "shows_presence",
    "quiet_hours",
    "holiday_until",
    "auto_holiday",
    "mail_off",
    "muted_until",
    "suspended_until",
    "suspension_reason",
)
_RESET = (
    *(field for field in _EXPORTED if field != "date_joined"),
    "verified_address",
    "refused_address",
    "borrowed_name",
)


def export(user: User) -> dict[str, Any]:
    """All of a player's data at once. The download uses `export_json`, which holds only a little at a time."""
    return {name: list(rows) if isinstance(rows, Iterator) else rows for name, rows in _sections(user).items()}


def export_json(user: User) -> Iterator[bytes]:
    """Stream the export as JSON chunks. Other work may use the thread between chunks, so each sets its language."""
    parts, language = _json_parts(user), translation.get_language()

    def next_part() -> bytes:
        with translation.override(language), timezone.override(user.zone):
            return next(parts, "").encode()

    return iter(next_part, b"")


def _json_parts(user: User) -> Iterator[str]:
    for place, (name, rows) in enumerate(_sections(user).items()):
        yield f'{"," if place else "{"}\n  "{name}": '
        if isinstance(rows, Iterator):
            yield "["
            for number, row in enumerate(rows):
                yield f"{',' if number else ''}\n    {_json(row, depth=2)}"
            yield "\n  ]"
        else:
            yield _json(rows, depth=1)
    yield "\n}\n"


def _json(value: Any, depth: int) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False).replace("\n", "\n" + "  " * depth)


def _sections(user: User) -> dict[str, Any]:
    account = {"name": user.name} | {field: getattr(user, field) for field in _EXPORTED}
    account["addresses"] = list(EmailAddress.objects.filter(user=user).values("email", "verified"))
    account["two_step_sign_in"] = Authenticator.objects.filter(user=user).exists()
    account["sign_in_links"] = list(user.sign_in_links.values("purpose", "expires_at"))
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
        user.sign_in_links.all().delete()
        Authenticator.objects.filter(user=user).delete()
        user.groups.clear()
        user.user_permissions.clear()
        blank = User()
        for field in _RESET:
            setattr(user, field, getattr(blank, field))
        user.username = f"former~{secrets.token_hex(8)}"
        user.is_active = user.is_staff = user.is_superuser = False
        user.name_only, user.guest_seen_at = False, None
        user.deleted_at = timezone.now()
        user.set_unusable_password()
        user.save()
    # A request may have joined a table or a club meanwhile. From here on `lock_existing` refuses it.
    leaving.send(User, user=user)
    if user.is_guest:
        # Guests come in numbers, so their rows go too, unless a table still needs one.
        with suppress(ProtectedError):
            User.objects.filter(pk=user.pk).delete()


def lock_existing(*user_ids: int) -> bool:
    """Whether none of these accounts is deleted. Their rows stay locked, so that `erase` waits for the transaction."""
    rows = User.objects.select_for_update(no_key=True).filter(pk__in=user_ids, deleted_at=None).order_by("pk")
    return len(rows.values_list("pk")) == len(set(user_ids))
