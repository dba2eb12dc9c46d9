"""Revoking a player's sessions, and locking out a suspended player."""

from copy import copy

from django.contrib import auth, messages
from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from jaliz_site import wording
from jaliz_site.htmx import is_htmx

_TURNED_AWAY = "suspended_user"

# Sent with `user` by `revoke_access`, in its transaction. Receivers end the tokens and channels that they keep.
access_revoked = Signal()


class Suspended(Exception):
    """The password was right, but the account is suspended. The middleware answers with the page that says so."""

    def __init__(self, user: User) -> None:
        super().__init__("The account is suspended.")
        self.user = user


def end_all(user: User) -> None:
    """Sign the player out on every device, by changing the hash that each session is checked against."""
    User.objects.filter(pk=user.pk).update(sign_in_epoch=F("sign_in_epoch") + 1)
    user.refresh_from_db(fields=["sign_in_epoch"])


def revoke_access(user: User) -> None:
    """End every session, sign-in link, token and channel of an account that somebody else may have got into."""
    with transaction.atomic():
        end_all(user)
        access_revoked.send(User, user=user)


def suspended_since_last_request(request: HttpRequest) -> User | None:
    """The player whose suspension has just ended this session. Call it before anything reads `request.user`."""
    user_id, proof = request.session.get(auth.SESSION_KEY), request.session.get(auth.HASH_SESSION_KEY, "")
    if not user_id or request.user.is_authenticated:
        return None
    user = User.objects.filter(pk=user_id, suspended_until__gt=timezone.now()).first()
    if user is None:
        return None
    # A session that had ended for any other reason, such as a new password, learns nothing.
    before = copy(user)
    before.sign_in_epoch -= 1
    return user if constant_time_compare(proof, before.get_session_auth_hash()) else None


def merged_since_last_request(request: HttpRequest) -> User | None:
    """The account that this session's newcomer has been merged into, on another device."""
    user_id = request.session.get(auth.SESSION_KEY)
    source = User.objects.filter(pk=user_id, merged_into__is_active=True).first() if user_id else None
    return source.merged_into if source else None


def ask_to_sign_in_as(request: HttpRequest, user: User) -> HttpResponse:
    """Sign a merged newcomer out and redirect to sign-in: their session is no credential for the other account."""
    request.session.flush()
    said = gettext("Your games have moved to the account of %(name)s. Sign in to play on.")
    messages.info(request, said % {"name": wording.name(user.name)})
    return HttpResponseRedirect(reverse("account_login", query={"login": user.name, "next": request.get_full_path()}))


def turn_away(request: HttpRequest, user: User) -> HttpResponse:
    auth.logout(request)
    request.session[_TURNED_AWAY] = user.pk
    request.session.set_expiry(60 * 60)
    return to_suspension_page(request)


def to_suspension_page(request: HttpRequest) -> HttpResponse:
    page = reverse("account_suspended")
    return HttpResponseClientRedirect(page) if is_htmx(request) else HttpResponseRedirect(page)


def suspended_user(request: HttpRequest) -> User | None:
    """The suspended player who has just proved who they are in this browser, and so may read why and appeal."""
    if _TURNED_AWAY not in request.session:
        return None
    user = User.objects.filter(pk=request.session[_TURNED_AWAY]).first()
    return user if user and user.is_suspended else None
