"""Signing in with a one-time code, which goes to the player's confirmed address and linked private chats.

allauth's own flow takes only an address or a phone number, and counts its limits in a cache that this site lacks.
A code works only in the browser that asked for it. Nothing here shows whether a name or an address has an account.
"""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts import addresses, limits, names, spelling
from accounts.mail import availability, outbox, wording
from accounts.models import User

DIGITS = 6
LIFETIME = timedelta(minutes=15)
_ASKED = "sign_in_code"

# Sent with `user` and `code`. Receivers pass it to the player's private chats.
issued = Signal()


class Expired(Exception):
    """The code's time or its tries are used up."""


def chat_apps() -> list[str]:
    """The chat apps for which the operator has set up a bot."""
    return [name for name in settings.CHAT_BOTS if name in settings.CHANNELS]


def can_be_sent() -> bool:
    return availability.is_usable() or bool(chat_apps())


def send(request: HttpRequest, login: str, next_page: str) -> None:
    """Send a code to whoever has this name or address, if anybody does. May raise LimitReached."""
    limits.spend("sign_in_code", request)
    limits.spend("sign_in_code_for", spelling.everyday_key(login))
    codes = [(user, _deliver_new_code(user)) for user in _meant_by(login)]
    request.session[_ASKED] = {
        "id": secrets.token_hex(8),
        "login": login,
        "next": next_page,
        "until": (timezone.now() + LIFETIME).timestamp(),
        "digests": [(user.pk, _digest(user, code)) for user, code in codes if code],
    }


def _meant_by(login: str) -> list[User]:
    """The account with this email address or name, plus any with it as `borrowed_name`. Each gets its own code."""
    borrowers = names.borrowers(spelling.everyday_key(login), User.objects.all())
    owner = addresses.owner(login) or names.find(login)
    return [owner, *borrowers] if owner else borrowers


def _deliver_new_code(user: User) -> str:
    """Generate and send a sign-in code. Returns it, or "" if the user may not use codes or is rate-limited."""
    with suppress(limits.LimitReached):  # Saying so would show that a name and an address are one account.
        if _may_use_codes(user):
            limits.spend("sign_in_code_daily", user)
            code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
            if user.gets_mail:
                outbox.post(user, user.email, wording.sign_in_code(code))
            issued.send(User, user=user, code=code)
            return code
    return ""


def _may_use_codes(user: User) -> bool:
    return user.is_active and not (user.is_staff or user.is_guest or user.is_bot_account)


def asked_for(request: HttpRequest) -> tuple[str, str] | None:
    """The login and `next` URL of this session's pending code request, if any."""
    asked = request.session.get(_ASKED)
    return asked and (asked["login"], asked["next"])


def redeem(request: HttpRequest, code: str) -> User | None:
    """The player whose code this is, which uses it up; None for a wrong one. Raises `Expired`."""
    asked = request.session[_ASKED]
    try:
        limits.spend("sign_in_code_tries", asked["id"])
    except limits.LimitReached:
        raise Expired from None
    if timezone.now().timestamp() > asked["until"]:
        raise Expired
    for user_id, digest in asked["digests"]:
        user = User.objects.filter(pk=user_id).first()
        if user and _may_use_codes(user) and constant_time_compare(digest, _digest(user, code)):
            del request.session[_ASKED]
            return user
    return None


def _digest(user: User, code: str) -> str:
    # Whatever ends the account's sessions ends its codes too.
    return salted_hmac(
        "accounts.sign_in_code", f"{user.get_session_auth_hash()}:{code}", algorithm="sha256"
    ).hexdigest()
