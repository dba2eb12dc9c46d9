"""Merges a guest or newcomer into the account that they sign in to. Other apps act on the `merging` signal."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest

from accounts import addresses, personal, reauthentication
from accounts.models import User

# Sent with `request`, `source` and `user`. Whatever the receivers leave with `source` is erased.
merging = Signal()

_AGREED = "merge_agreed"


def agree(request: HttpRequest) -> None:
    vars(request)[_AGREED] = True


def is_wanted(request: HttpRequest, source: User) -> bool:
    return source.is_guest or (source.name_only and _AGREED in vars(request))


def address_to_bring(request: HttpRequest, source: User, user: User) -> EmailAddress | None:
    """The newcomer's email address to move over, if the account has none.

    An address gives access to the account, so this needs recent reauthentication.
    """
    if user.email or addresses.pending(user) or not reauthentication.is_fresh(request, user):
        return None
    return EmailAddress.objects.filter(user=source).order_by("-verified").first()


def merge(request: HttpRequest, source: User, user: User) -> None:
    merging.send(User, request=request, source=source, user=user)
    with transaction.atomic():
        if address := address_to_bring(request, source, user):
            EmailAddress.objects.filter(pk=address.pk).update(user=user, primary=address.verified)
            if address.verified:
                user.email = user.verified_address = address.email
        if source.muted_until and source.is_muted:
            user.muted_until = max(source.muted_until, user.muted_until or source.muted_until)
        user.save(update_fields=["email", "verified_address", "muted_until"])
    source.merged_into = user
    personal.erase(source)
