"""The players' side: reporting, blocking and appealing."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import sessions
from accounts.access import account_required, player
from accounts.limits import LimitReached
from accounts.models import User
from games.models import Club, Message, Table
from games.moderation import blocks, cases
from games.moderation.forms import AppealForm, ReportForm
from games.moderation.models import Outcome
from games.tables import admission, moderating
from games.tables.mending import requests
from jaliz_site import wording

SHOWN = 50
form_page = require_http_methods(["GET", "HEAD", "POST"])


def _other_player(request: HttpRequest, pk: int) -> User:
    return get_object_or_404(User.objects.exclude(pk=player(request).pk), pk=pk, deleted_at=None)


def _table(request: HttpRequest, code: str) -> Table:
    table = Table.objects.listed().filter(code=code).first() if code.isalnum() else None
    if table is None or not cases.may_report_at(table, player(request)):
        raise Http404
    return table


@form_page
@account_required
def report_message(request: HttpRequest, pk: int) -> HttpResponse:
    others = Message.objects.exclude(user=player(request)).select_related("user")
    message = get_object_or_404(others, pk=pk, hidden=False)
    if not moderating.has_sat_at(message.table, player(request)):
        raise Http404
    return _report(request, _("Report a message"), message.user, _table(request, message.table.code), message)


@form_page
@account_required
def report_player(request: HttpRequest, pk: int) -> HttpResponse:
    """The form for reporting a player. `?table=CODE` says where it happened."""
    accused = _other_player(request, pk)
    table = _table(request, request.GET["table"]) if "table" in request.GET else None
    return _report(request, _("Report %(name)s") % {"name": wording.name(accused.name)}, accused, table)


@form_page
@account_required
def report_table(request: HttpRequest, code: str) -> HttpResponse:
    return _report(request, _("Report this table"), None, _table(request, code))


@form_page
@account_required
def report_club(request: HttpRequest, code: str) -> HttpResponse:
    """Somebody whom a private club has removed can still report it."""
    me = player(request)
    known = Q(listed=True) | Q(pk__in=me.memberships.values("club")) | Q(pk__in=me.club_removals.values("club"))
    return _report(request, _("Report this club"), None, None, club=get_object_or_404(Club, known, code=code))


def _report(
    request: HttpRequest,
    title: str,
    accused: User | None,
    table: Table | None,
    message: Message | None = None,
    club: Club | None = None,
) -> HttpResponse:
    form, status = ReportForm(request.POST if request.method == "POST" else None), 200
    # Somebody whose seat was handed on can report a private table, but no longer open it.
    can_open = table and admission.may_see(table, request.user.pk)
    back = table.get_absolute_url() if table and can_open else ""
    if form.is_valid():
        try:
            filed = cases.report(
                player(request), **form.cleaned_data, player=accused, table=table, message=message, club=club
            )
        except LimitReached as limit:
            form.add_error(None, limit.message)
            status = 429
        else:
            if not cases.has_a_judge(filed):
                return redirect("my_reports")
            messages.success(request, _("Thank you. A moderator will read your report, and you will hear the outcome."))
            return redirect(back or "my_reports")
    context = {
        "title": title,
        "form": form,
        "accused": accused,
        "table_title": club.name if club else table and table.title,
        "message": message,
        "back": back or reverse("home"),
    }
    return render(request, "moderation/report.html", context, status=status)


@require_safe
@account_required
def my_reports(request: HttpRequest) -> HttpResponse:
    reports = player(request).reports.select_related("player", "club", "table").order_by("-pk")[:SHOWN]
    unjudged = {each.pk for each in reports if each.outcome == Outcome.OPEN and not cases.has_a_judge(each)}
    mendable = {each.pk: each.table.code for each in reports if each.table and requests.can_be_mended(each.table)}
    rows = [(each, each.pk in unjudged, mendable.get(each.pk)) for each in reports]
    return render(request, "moderation/my_reports.html", {"reports": rows})


@form_page
@account_required
def block_player(request: HttpRequest, pk: int) -> HttpResponse:
    me, other = player(request), _other_player(request, pk)
    blocked = me.blocks.filter(user=other).exists()
    if request.method != "POST":
        return render(request, "moderation/block.html", {"other": other, "blocked": blocked})
    if not blocked and me.blocks.count() >= blocks.MOST_BLOCKS:
        messages.error(request, _("Your list of blocked players is full. Unblock somebody first."))
    else:
        blocks.block(me, other)
        messages.success(request, _("You have blocked %(name)s.") % {"name": wording.name(other.name)})
    return redirect("blocks")


@require_POST
@account_required
def unblock_player(request: HttpRequest, pk: int) -> HttpResponse:
    other = get_object_or_404(User, pk=pk)
    if player(request).blocks.filter(user=other).delete()[0]:
        messages.success(request, _("You have unblocked %(name)s.") % {"name": wording.name(other.name)})
    return redirect("blocks")


@require_safe
@account_required
def my_blocks(request: HttpRequest) -> HttpResponse:
    blocked = player(request).blocks.select_related("user").order_by("-pk")
    return render(request, "moderation/blocks.html", {"blocks": blocked})


@form_page
@never_cache
def appeal(request: HttpRequest) -> HttpResponse:
    """A player's sanctions, each with its appeal or the form for one. A suspended player has only this page."""
    me = request.user if isinstance(request.user, User) else sessions.suspended_user(request)
    if me is None:
        return redirect_to_login(request.path)
    entries, status = [], 200
    vars(request)["page_address"] = request.path
    for sanction in me.sanctions.select_related("appeal").order_by("-pk")[:SHOWN]:
        form = None
        if not (sanction.lifted_at or hasattr(sanction, "appeal")):
            sent = request.POST.get("sanction") == str(sanction.pk)
            form = AppealForm(request.POST if sent else None, auto_id=f"%s-{sanction.pk}")
        if form and form.is_valid():
            try:
                cases.appeal(sanction, form.cleaned_data["text"])
            except LimitReached as limit:
                form.add_error(None, limit.message)
                status = 429
            else:
                messages.success(request, _("Your appeal is with the moderators. You will hear the outcome."))
                return redirect("appeal")
        entries.append((sanction, form))
    # A suspended player is signed out, so nothing else has set their time zone.
    with timezone.override(me.zone):
        return render(request, "moderation/appeal.html", {"entries": entries}, status=status)
