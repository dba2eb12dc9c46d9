"""Email addresses that are to get no invitations. Only a keyed hash of each is kept."""

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.models import InvitationOptOut

_SALT = "accounts.opt_outs"


def has(address: str) -> bool:
    return InvitationOptOut.objects.filter(digest=_digest(address)).exists()


def link(address: str) -> str:
    """The page on which the address's owner can opt out."""
    return settings.SITE_URL + reverse("stop_invitations", args=[signing.Signer(salt=_SALT).sign(_digest(address))])


def digest_in(token: str) -> str | None:
    try:
        return signing.Signer(salt=_SALT).unsign(token)
    except signing.BadSignature:
        return None


def _digest(address: str) -> str:
    return salted_hmac(_SALT, address, algorithm="sha256").hexdigest()
