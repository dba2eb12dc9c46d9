"""A player's email address: finding its owner, asking for a new one, and confirming it.

A new address is pending, as an unverified `EmailAddress`, and becomes `User.email` only once it is confirmed. So it
cannot sign in or reset a password, reserves nothing, and looks the same whether or not another account has it.
Accounts from `createsuperuser` and from earlier releases may have a `User.email` that is not confirmed.
"""

from contextlib import suppress

from allauth.account.models import EmailAddress
from django.db import transaction
from django.http import HttpRequest

from accounts import limits, text
from accounts.mail import outbox, wording
from accounts.models import User
from jaliz_site.wording import latin_digits

LONGEST = 254


def tidied(typed: str) -> str:
    """An address as it is stored. One that is copied from right-to-left text often carries direction marks."""
    return latin_digits(text.clean(typed[: 2 * LONGEST])).lower()


def owner(typed: str) -> User | None:
    address = tidied(typed)
    return User.objects.filter(email=address).order_by("pk").first() if "@" in address else None


def pending(user: User) -> EmailAddress | None:
    """The address that the player has asked for, until they confirm it."""
    return EmailAddress.objects.filter(user=user, verified=False).exclude(email=user.email).first()


def change(request: HttpRequest, user: User, address: str) -> None:
    """Ask for a new address. A confirmed one stays in use meanwhile. May raise LimitReached."""
    limits.spend("account_mail", user)
    with transaction.atomic():
        EmailAddress.objects.filter(user=user, verified=False).delete()
        if not user.address_verified:
            user.email = ""
            user.save(update_fields=["email"])
        new, _ = EmailAddress.objects.get_or_create(user=user, email=address)
    _write_to(request, new)


def send_confirmation(request: HttpRequest, user: User) -> str | None:
    """Mail the link again. Returns the address, or None if there is none to confirm."""
    address = pending(user)
    if address is None and user.email and not user.address_verified:
        address, _ = EmailAddress.objects.get_or_create(user=user, email=user.email, defaults={"primary": True})
    if address is None:
        return None
    limits.spend("account_mail", user)
    _write_to(request, address)
    return str(address.email)


def _write_to(request: HttpRequest, address: EmailAddress) -> None:
    """Send the link that confirms an address or, if another account has it, tell that account how to sign in."""
    holder = owner(address.email)
    if holder is None or holder.pk == address.user_id:
        address.send_confirmation(request)
        return
    with suppress(limits.LimitReached):  # Saying so would tell the asker that the address has an account.
        limits.spend("address_in_use", holder)
        outbox.post(holder, address.email, wording.address_in_use())
