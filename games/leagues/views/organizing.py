"""An organizer's pages: the club's settings and members, who holds up which game, and what can be done at a table."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import account_required, player
from accounts.models import User
from games.boards import boards
from games.boards.codes import RefusalCode
from games.leagues import club_page, clubs, organizing, rounds
from games.leagues.forms import ClubForm
from games.leagues.views.club_access import attempt, find_club, form_page, organized_club, require_organizer
from games.leagues.views.clubs import PAGE, page_links, page_number
from games.models import Status, Table
from games.rules.contract import Refusal
from games.tables import admission, moderating, terms
from games.tables.summaries import TableSummary
from jaliz_site.integers import whole_number
from jaliz_site.wording import name


@form_page
@account_required
@never_cache
def club_settings(request: HttpRequest, code: str) -> HttpResponse:
    club = organized_club(request, code)
    initial = {field: getattr(club, field) for field in ClubForm.base_fields}
    form = ClubForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with attempt(request, _("Members now see the club as you have described it."), form=form):
            clubs.describe(club, player(request), **form.cleaned_data)
            return redirect(club)
    context = {"club": club, "form": form, "link": club_page.link_of(club), "can_link": bool(settings.CHANNELS)}
    return render(request, "leagues/clubs/settings.html", context, status=400 if form.errors else 200)


@require_POST
@account_required
def replace_link(request: HttpRequest, code: str) -> HttpResponse:
    club = organized_club(request, code)
    with attempt(request, _("The club has a new link, and the old one no longer works.")):
        clubs.replace_link(club, player(request))
    return redirect("club_settings", code)


@require_POST
@account_required
def change_member(request: HttpRequest, code: str) -> HttpResponse:
    club, organizer = organized_club(request, code), player(request)
    user_id = whole_number(request.POST.get("player")) or 0
    said = {
        "promote": _("%(name)s is an organizer now."),
        "demote": _("%(name)s is no longer an organizer."),
        "remove": _("%(name)s is removed from the club, and is told."),
        "readmit": _("%(name)s may join again."),
    }
    with attempt(request, said.get(request.POST.get("do", ""), "") % {"name": name(User.objects.name_of(user_id))}):
        match request.POST.get("do"):
            case "promote" | "demote" as wish:
                clubs.set_organizer(club, organizer, user_id, wish == "promote")
            case "remove":
                clubs.remove(club, organizer, user_id)
            case "readmit":
                clubs.readmit(club, organizer, user_id)
            case _:
                raise Refusal(RefusalCode.BAD_FORM)
    return redirect("club_roster", code)


@require_safe
@account_required
@never_cache
def overview(request: HttpRequest, code: str) -> HttpResponse:
    """The club's tables that have not ended, those that have stood still the longest first."""
    club, member = find_club(request, code)
    require_organizer(member)
    user, page = player(request), page_number(request)
    running = club_page.tables_of(club, Status.RUNNING, member).order_by("active_at", "pk")
    found = list(running[(page - 1) * PAGE : page * PAGE + 1])
    unstarted = club_page.tables_of(club, Status.OPEN, member)[:PAGE] if page == 1 else []
    context = {
        "club": club,
        "running": [club_page.watched(table, list(table.seats.all()), user) for table in found[:PAGE]],
        "unstarted": [club_page.watched(table, list(table.seats.all()), user) for table in unstarted],
    }
    return render(request, "leagues/clubs/overview.html", context | page_links(page, len(found)))


@form_page
@account_required
@never_cache
def organize_table(request: HttpRequest, code: str) -> HttpResponse:
    table, user = get_object_or_404(Table.objects.listed(), code=code), player(request)
    if table.club is None or not admission.is_member(table.club_id, user.pk):
        raise Http404
    require_organizer(table.club.members.filter(user=user).first())
    if request.method == "POST":
        with attempt(request, game=table.game):
            messages.success(request, _act(request, table, user))
        to_list = request.POST.get("back") == "overview"
        return redirect(reverse("club_overview", args=[table.club.code]) if to_list else request.path)
    context = {
        "club": table.club,
        "table": TableSummary.of(table),
        "board": boards()[table.game],
        "is_own": moderating.is_own_table(table, user),
        "holdups": [club_page.Holdup.of(seat) for seat in table.seats_in_order()],
        "seatable": [member.user for member in organizing.seatable(table, user)],
        "round_ends": rounds.end_of(table),
        "free_seats": (free := table.size - table.seats.count()),
        "seats_left": terms.free_seats(free),
        "link": club_page.invitation_link(table),
    }
    return render(request, "leagues/clubs/table.html", context)


def _act(request: HttpRequest, table: Table, organizer: User) -> str:
    """Do what the form asks, and say what was done."""
    seat, chosen = (whole_number(request.POST.get(field)) or 0 for field in ("seat", "player"))
    prompt = request.POST.get("prompt", "")
    match request.POST.get("do"):
        case "seat":
            organizing.seat_member(table.pk, organizer, chosen)
            return _("They have a seat, and are told.")
        case "empty":
            organizing.empty_seat(table.pk, organizer, seat)
            return _("The seat is free again.")
        case "start":
            organizing.start(table.pk, organizer)
            return _("The game starts as soon as its players are ready.")
        case "cancel":
            organizing.cancel(table.pk, organizer)
            return _("The table was cancelled.")
        case "nudge":
            organizing.nudge(table.pk, organizer, seat, prompt)
            return _("You have reminded them.")
        case "time":
            organizing.give_time(table.pk, organizer, seat, prompt)
            return _("They have more time.")
        case "substitute":
            organizing.substitute(table.pk, organizer, seat, chosen)
            return _("The substitute has the seat.")
        case _:
            raise Refusal(RefusalCode.BAD_FORM)
