"""What somebody who may not see a table gets in place of a 404."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from games.models import CardViewer, Notice, Removal, Table, TableRequest
from games.tables import admission
from jaliz_site.htmx import is_htmx

P = ParamSpec("P")


def sign_in_to_find(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """View decorator that replaces a table's 404, so that mailed links work without revealing a private table.

    A visitor is redirected to sign in, and a player who has lost their seat or invitation is told so.
    """

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Http404:
            if link := _link_of_own_claim(request):
                return redirect("invitation_link", link)
            if has_lost_access(request):
                return go_home(request)
            # A guest or a newcomer may have their seat under another account.
            if not (isinstance(request.user, User) and request.user.is_full_account):
                return redirect_to_login(request.get_full_path())
            raise

    return guarded


def _link_of_own_claim(request: HttpRequest) -> str | None:
    """The invitation link of the table in the address, if this browser has used it to ask for a seat there."""
    code = request.resolver_match.kwargs.get("code", "") if request.resolver_match else ""
    claims = TableRequest.objects.filter(asker=request.user.pk or 0, table__code=code, kind=TableRequest.Kind.CLAIM)
    return claims.filter(state=TableRequest.State.OPEN).values_list("table__link", flat=True).first()


def has_lost_access(request: HttpRequest) -> bool:
    """Whether the player knows of the table in the address, from a seat or a notice, and may no longer see it."""
    me, match = request.user.pk, request.resolver_match
    table = Table.objects.listed().filter(code=match.kwargs.get("code", "")).first() if me and match else None
    if table is None or admission.may_see(table, me):
        return False
    traces = (Notice.objects.all(), Removal.objects.all(), CardViewer.objects.filter(held_seat=True))
    return any(rows.filter(table=table, user=me).exists() for rows in traces)


def go_home(request: HttpRequest) -> HttpResponse:
    messages.warning(request, _("That table is no longer open to you."))
    home = redirect("home")
    return HttpResponseClientRedirect(home["Location"]) if is_htmx(request) else home
