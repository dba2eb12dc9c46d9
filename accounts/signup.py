"""Who may sign up: anybody, those who were invited, or nobody, as the SIGNUP setting says."""

from django.conf import settings
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import SignupLink

_INVITED = "invited_to_a_table"
_LINK = "signup_link"


class InvitationSpent(Exception):
    """Somebody else has just taken the link's last use."""


def is_open(request: HttpRequest) -> bool:
    if settings.SIGNUP == "invitation":
        return _INVITED in request.session or _usable(request.session.get(_LINK, "")).exists()
    return is_open_to_all()


def is_open_to_all() -> bool:
    return settings.SIGNUP == "open"


def allow(request: HttpRequest) -> None:
    """Let this visitor sign up, because they have followed a table's invitation link."""
    if settings.SIGNUP == "invitation":
        request.session[_INVITED] = True


def follow_link(request: HttpRequest, token: str) -> None:
    if _usable(token).exists():
        request.session[_LINK] = token


def use_invitation(request: HttpRequest) -> None:
    if settings.SIGNUP != "invitation" or _INVITED in request.session:
        return
    if not _usable(request.session.get(_LINK, "")).update(uses_left=F("uses_left") - 1):
        raise InvitationSpent


def _usable(token: str) -> QuerySet[SignupLink]:
    return SignupLink.objects.filter(token=token, uses_left__gt=0, expires_at__gt=timezone.now())
