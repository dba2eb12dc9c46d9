"""Stopping mail from a link in it, without signing in."""

from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.models import User
from games.models import Seat
from games.notices.kinds import SWITCHES


class Subscription(NamedTuple):
    """What one mail was about, and so what its link offers to stop."""

    user: User
    kind: str
    table_id: int

    @property
    def seat(self) -> Seat | None:
        return Seat.objects.filter(user=self.user, table_id=self.table_id).first()


def link(user: User, kind: str, table_id: int | None) -> str:
    token = _signer().sign(f"{user.pk}.{kind}.{table_id or 0}.{_mailbox(user)}")
    return settings.SITE_URL + reverse("unsubscribe", args=[token])


def read(token: str) -> Subscription | None:
    """The subscription that a link names. It never expires, but needs the address that it was sent to."""
    try:
        user_id, kind, table_id, mailbox = _signer().unsign(token).split(".")
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=user_id).first()
    return Subscription(user, kind, int(table_id)) if user and _mailbox(user) == mailbox else None


def switch_off(user: User, switches: list[str]) -> None:
    with transaction.atomic():
        row = User.objects.filter(pk=user.pk)
        off = {*row.select_for_update(no_key=True).get().mail_off, *switches}
        row.update(mail_off=[switch for switch in SWITCHES if switch in off])


def _signer() -> signing.Signer:
    return signing.Signer(salt="notices.unsubscribe", sep=".")


def _mailbox(user: User) -> str:
    return salted_hmac("notices.mailbox", user.email).hexdigest()[:8]
