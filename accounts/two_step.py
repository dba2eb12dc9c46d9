"""Two-step sign-in: django-allauth's TOTP and recovery codes, with this site's limits.

allauth's public way to these two, `Authenticator.wrap()`, imports the passkey libraries, which the site does not
install. So this module, and no other, uses its `internal` packages.
"""

from urllib.parse import quote, urlencode

from allauth.account.stages import LoginStage
from allauth.account.utils import get_next_redirect_url
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from allauth.mfa.utils import decrypt
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts import limits
from accounts.models import User
from jaliz_site import identity

_PASSED = "passed_two_step"
_LIMITS = ("code", "code_daily")
# A code is good for three periods at most, so no older one can come back.
_USED_CODES_KEPT = 3


class CodeStage(LoginStage):
    """The step of allauth's sign-in that asks for a code. allauth's own would load the passkey libraries."""

    key = urlname = "mfa_authenticate"

    def handle(self) -> tuple[HttpResponse | None, bool]:
        # After a password reset the wanted page is only in this request, and later steps come in others.
        self.login.redirect_url = self.login.redirect_url or get_next_redirect_url(self.request)
        has_passed = vars(self.request).get(_PASSED) == self.login.user.pk
        return redirect(self.urlname) if is_on(self.login.user) and not has_passed else None, True


def mark_passed(request: HttpRequest, user: User) -> None:
    """Note that this request's own form held the player's code, so that signing in does not ask for another."""
    vars(request)[_PASSED] = user.pk


def is_on(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists())


def new_secret() -> str:
    return str(totp.generate_totp_secret())


def app_address(user: User, secret: str) -> str:
    """The `otpauth:` address that sets up an authenticator app."""
    query = urlencode({"secret": secret, "issuer": identity.site_name()}, quote_via=quote)
    return f"otpauth://totp/{quote(user.username)}?{query}"


def fits(secret: str, code: str) -> bool:
    return bool(totp.validate_totp_code(secret, code))


@transaction.atomic
def turn_on(user: User, secret: str, first_code: str) -> None:
    authenticator = totp.TOTP.activate(user, secret).instance
    authenticator.data["used"] = [first_code]
    authenticator.save()
    renew_recovery_codes(user)


def turn_off(user: User) -> None:
    Authenticator.objects.filter(user=user).delete()


@transaction.atomic
def renew_recovery_codes(user: User) -> None:
    Authenticator.objects.filter(user=user, type=Authenticator.Type.RECOVERY_CODES).delete()
    RecoveryCodes.activate(user)


def recovery_codes(user: User) -> list[str]:
    """The player's recovery codes that are still unused."""
    stored = Authenticator.objects.filter(user=user, type=Authenticator.Type.RECOVERY_CODES).first()
    return RecoveryCodes(stored).get_unused_codes() if stored else []


def accept(user: User, code: str) -> bool:
    """Use up a code from the player's app, or a recovery code. Wrong ones are counted. May raise LimitReached."""
    for action in _LIMITS:
        limits.spend(action, user)
    with transaction.atomic():
        stored = Authenticator.objects.select_for_update().filter(user=user).order_by("pk")
        if not any(_use(authenticator, code) for authenticator in stored):
            return False
    for action in _LIMITS:
        limits.refund(action, user)
    return True


def _use(authenticator: Authenticator, code: str) -> bool:
    if authenticator.type == Authenticator.Type.RECOVERY_CODES:
        return bool(RecoveryCodes(authenticator).validate_code(code))
    # allauth remembers a used code in the cache, which this site's processes do not share.
    used = authenticator.data.get("used", [])
    if code in used or not fits(decrypt(authenticator.data["secret"]), code):
        return False
    authenticator.data["used"] = [*used, code][-_USED_CODES_KEPT:]
    authenticator.save(update_fields=["data"])
    return True
