"""A player's email address: finding its owner, confirming it and changing it."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.http import HttpRequest

from accounts import limits, text
from accounts.models import User
from jaliz_site.wording import latin_digits


def tidied(typed: str) -> str:
    """An address as it is stored. One that is copied from right-to-left text often carries direction marks."""
    return latin_digits(text.clean(typed)).lower()


def owner(typed: str) -> User | None:
    address = tidied(typed)
    return User.objects.filter(email=address).order_by("pk").first() if "@" in address else None


def awaited(user: User) -> EmailAddress | None:
    """The address to which the player is changing, until they confirm it."""
    return EmailAddress.objects.filter(user=user, verified=False).exclude(email=user.email).first()


def release(address: str) -> None:
    """Drop other players' unconfirmed requests for this address, since asking for one does not reserve it."""
    EmailAddress.objects.filter(email=address, verified=False).exclude(user__email=address).delete()


def change(request: HttpRequest, user: User, address: str) -> None:
    """Change a player's address. A confirmed one stays in use until the new one is confirmed."""
    limits.spend("account_mail", user)
    with transaction.atomic():
        release(address)
        others = EmailAddress.objects.filter(user=user)
        (others.exclude(email=user.email) if user.address_verified else others).delete()
        new = EmailAddress.objects.create(user=user, email=address)
        if not user.address_verified:
            user.verified_address = ""
            user.save(update_fields=["verified_address"])
            new.set_as_primary()
        new.send_confirmation(request)


def send_confirmation(request: HttpRequest, user: User) -> str | None:
    """Mail the link again. Returns the address, or None if there is none to confirm."""
    address = awaited(user)
    if address is None and user.email and not user.address_verified:
        address, _ = EmailAddress.objects.get_or_create(user=user, email=user.email, defaults={"primary": True})
    if address is None:
        return None
    limits.spend("account_mail", user)
    address.send_confirmation(request)
    return str(address.email)
