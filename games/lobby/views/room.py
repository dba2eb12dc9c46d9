"""The waiting room's page, and the invitation link that leads to it."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import signup
from accounts.forms.entry import NameOnlyForm
from accounts.models import User
from games.lobby import room_context
from games.lobby.views import seat_links
from games.models import Status, Table
from games.tables import admission
from games.tables.views import access
from jaliz_site.htmx import is_htmx

OPENED_LINK = "opened_link"
"""In the session: the last invitation link opened, so that it is still on offer after a detour through sign-up."""


@never_cache
def room_page(request: HttpRequest, table: Table) -> HttpResponse:
    """The page of a table that has not started. Raises `Http404` for a stranger to a private one."""
    if not is_admitted(request, table):
        raise Http404
    return draw(request, table)


@require_safe
@never_cache
def invitation(request: HttpRequest, link: str) -> HttpResponse:
    """The page of an invitation link. It changes nothing at the table: mail scanners and chat previews follow links."""
    table = Table.objects.listed().filter(link=link).first()
    if is_htmx(request) and "shown" in request.GET:  # The page of a claim asks whether the table has answered.
        is_same = table is not None and request.GET["shown"] == str(table.version)
        return HttpResponse(status=204) if is_same else HttpResponseClientRedirect(request.path)
    if table and request.user.pk and table.seats.filter(user=request.user.pk).exists():
        return seat_links.to_own_seat(request, table)
    if table and table.status == Status.RUNNING:
        return seat_links.started_game(request, table)
    if table is None or table.status != Status.OPEN:
        if table and is_admitted(request, table):
            return redirect(table)
        return render(request, "lobby/dead_link.html", status=404)
    signup.allow(request)
    if not table.removals.filter(user=request.user.pk).exists():
        request.session[OPENED_LINK] = link
    return draw(request, table, link)


@require_safe
@never_cache
def refresh(request: HttpRequest, code: str) -> HttpResponse:
    """The room again, if it has changed."""
    table = find(request, code)
    if table is None:
        return no_longer_open(request)
    link = link_shown(request, table)
    if table.started_at or not is_htmx(request):
        return go_to(request, room_context.address(table, link))
    if request.GET.get("shown") == str(table.version):
        return HttpResponse(status=204)
    return draw(request, table, link)


def draw(request: HttpRequest, table: Table, link: str = "", status: int = 200, **outcome: Any) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    template = "lobby/room.html" if is_htmx(request) else "lobby/waiting_room.html"
    context = room_context.context(table, user, link) | {
        "name_form": NameOnlyForm(),
        "may_sign_up": signup.is_open(request),
    }
    return render(request, template, context | outcome, status=status)


def find(request: HttpRequest, code: str) -> Table | None:
    """The table, if the request may see its room."""
    table = Table.objects.listed().filter(code=code).first()
    return table if table and (link_shown(request, table) or is_admitted(request, table)) else None


def link_shown(request: HttpRequest, table: Table) -> str:
    """The invitation link's secret, if the request carries the right one and the table is still open; else ""."""
    shown = request.POST.get("link") or request.GET.get("link", "")
    return shown if table.status == Status.OPEN and constant_time_compare(shown, table.link) else ""


def is_admitted(request: HttpRequest, table: Table) -> bool:
    return admission.may_see(table, request.user.pk)


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)


def no_longer_open(request: HttpRequest) -> HttpResponse:
    """The response for somebody who has lost their seat, link or session. It does not reveal that the table exists."""
    if not is_htmx(request) and not access.has_lost_access(request):
        raise Http404
    if not request.user.is_authenticated and "link" not in request.GET and "link" not in request.POST:
        return redirect_to_login(reverse("home"))
    return access.go_home(request)
