"""Sitting down at a table with a name alone."""

from django.contrib import auth, messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import limits, newcomers, sign_in_links
from accounts.access import has_account
from accounts.forms.entry import NameOnlyForm
from accounts.models import NAME_TAKEN, User
from accounts.sign_in_links import Purpose
from games.lobby import waiting_room
from games.lobby.views import room
from games.models import Status, Table
from games.rules.contract import Refusal
from games.tables import admission, refusals


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join_by_name(request: HttpRequest, link: str) -> HttpResponse:
    table = Table.objects.listed().filter(link=link).first()
    if request.method != "POST" or table is None or has_account(request):
        return redirect("invitation_link", link)
    vars(request)["page_address"] = reverse("invitation_link", args=[link])  # For `{% this_page %}`.
    form, status = NameOnlyForm(request.POST), 400
    if table.status == Status.OPEN and admission.takes_newcomers(table) and form.is_valid():
        try:
            return _welcome(request, _seat(request, table, form.cleaned_data["name"]), table)
        except IntegrityError:
            form.add_error("name", NAME_TAKEN)
        except Refusal as refusal:
            form.add_error("name", refusals.explain(refusal))
            status = 409
        except limits.LimitReached as limit:
            form.add_error("name", limit.message)
            status = 429
    if (secret := _repeat_secret(request, table)) and (first := sign_in_links.find(secret, Purpose.REPEAT)):
        return _welcome(request, first.user, table)
    table.refresh_from_db()
    if table.status != Status.OPEN or table.link != link or not admission.takes_newcomers(table):
        return redirect("invitation_link", link)
    return room.draw(request, table, link, status, name_form=form, name_is_taken=NAME_TAKEN in form["name"].errors)


@transaction.atomic
def _seat(request: HttpRequest, table: Table, name: str) -> User:
    """Make the account and seat it: both, or neither."""
    limits.spend("sign_up", request)
    user = newcomers.create(request, name)
    waiting_room.join(table.pk, user, link=table.link)
    if secret := _repeat_secret(request, table):
        sign_in_links.make(user, Purpose.REPEAT, secret=secret)
    return user


def _repeat_secret(request: HttpRequest, table: Table) -> str:
    """A secret that identifies a duplicate submission from the same browser, valid until that browser is signed in.

    A double click or a dropped connection loses the first response and its session cookie, the account's only
    credential. `{% once %}` would redirect the duplicate without signing it in. Signing in rotates the CSRF cookie.
    """
    cookie, form_id = request.META.get("CSRF_COOKIE"), request.POST.get("once")
    return f"{cookie}:{form_id}:{table.pk}:{request.POST.get('name')}" if cookie and form_id else ""


def _welcome(request: HttpRequest, user: User, table: Table) -> HttpResponse:
    auth.login(request, user)
    request.session.pop(room.OPENED_LINK, None)
    messages.success(request, _("You have a seat at this table."))
    return redirect(reverse("account_welcome", query={"next": table.get_absolute_url()}))
