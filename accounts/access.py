"""Who may open a page, and where a form may send them afterwards."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import User

View = Callable[..., HttpResponse]

_LONGEST_PATH = 1000


def player(request: HttpRequest) -> User:
    """The signed-in player, in a view that requires one."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def is_own_path(url: str) -> bool:
    """Whether a form's "next" is a page of this site, and short enough to redirect to once it is escaped."""
    is_path = url.startswith("/") and url.isprintable() and len(url.encode()) <= _LONGEST_PATH
    return is_path and url_has_allowed_host_and_scheme(url, allowed_hosts=None)


def wanted_page(request: HttpRequest, otherwise: str = "home") -> str:
    """The page that `?next=` names, or else that of the route `otherwise`."""
    wanted = request.GET.get("next", "")
    return wanted if is_own_path(wanted) else reverse(otherwise)


def has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and not request.user.is_guest


def account_required(view: View) -> View:
    """Like login_required, but a guest is asked to sign up first."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if has_account(request):
            return view(request, *args, **kwargs)
        return redirect_to_login(
            request.get_full_path() if request.method == "GET" else reverse("home"), "account_signup"
        )

    return guarded
