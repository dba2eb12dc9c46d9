"""A club's pages, and joining and leaving it."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count, Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import limits, signup
from accounts.access import account_required, has_account, player
from games.boards import boards
from games.leagues import club_page, clubs
from games.leagues.forms import ClubForm
from games.leagues.views.club_access import attempt, find_club, form_page
from games.models import Club, Member, Status
from games.tables import admission
from jaliz_site.integers import whole_number
from jaliz_site.wording import name

PAGE = 30
LAST_PAGE = 1000


def page_number(request: HttpRequest) -> int:
    return min(whole_number(request.GET.get("page")) or 1, LAST_PAGE)


def page_links(page: int, rows: int) -> dict[str, int | None]:
    """Pagination context for templates/leagues/clubs/pages.html. `rows` is the count from fetching `PAGE + 1` rows."""
    return {"previous_page": page - 1, "next_page": page + 1 if rows > PAGE and page < LAST_PAGE else None}


@require_safe
@account_required
def index(request: HttpRequest) -> HttpResponse:
    """The player's clubs, and the listed ones but for those run by somebody they have blocked or are blocked by."""
    user, page = player(request), page_number(request)
    mine = list(Club.objects.filter(members__user=user).order_by("name"))
    blocked = [*user.blocks.values_list("user", flat=True), *user.blocked_by.values_list("by", flat=True)]
    run_by_blocked = Member.objects.filter(club=OuterRef("pk"), is_organizer=True, user__in=blocked)
    others = Club.objects.filter(~Exists(run_by_blocked), listed__in=[True]).exclude(pk__in=[club.pk for club in mine])
    listed = list(others.order_by("-pk")[(page - 1) * PAGE : page * PAGE + 1])
    sizes = dict(Member.objects.filter(club__in=mine + listed).values_list("club").annotate(Count("pk")))
    context = {
        "mine": [(club, sizes.get(club.pk, 0)) for club in mine],
        "listed": [(club, sizes.get(club.pk, 0)) for club in listed[:PAGE]],
    }
    return render(request, "leagues/clubs/index.html", context | page_links(page, len(listed)))


@form_page
@account_required
def new_club(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with attempt(request, _("Your club is ready. Send its link to those who should join."), form=form):
            limits.spend("club", player(request))
            return redirect(clubs.found(player(request), **form.cleaned_data))
    return render(request, "leagues/clubs/new.html", {"form": form}, status=400 if form.errors else 200)


@require_safe
@account_required
@never_cache
def show(request: HttpRequest, code: str) -> HttpResponse:
    club, member = find_club(request, code)
    context = {"club": club, "member": member, "boards": boards().values(), **club_page.context(club, member)}
    if member is None:
        context["cannot_join"] = _why_not_join(request, club)
    elif member.is_organizer:
        context["link"] = club_page.link_of(club)
    return render(request, "leagues/clubs/club.html", context)


def _why_not_join(request: HttpRequest, club: Club) -> str:
    try:
        if has_account(request):
            clubs.check_may_join(club, player(request))
    except ValidationError as error:
        return error.messages[0]
    return ""


@require_safe
@account_required
def tables(request: HttpRequest, code: str, status: str) -> HttpResponse:
    """All of a club's open, running or finished tables."""
    club, member = find_club(request, code)
    headings = {"open": _("Open tables"), "running": _("Games under way"), "finished": _("Results")}
    if status not in headings:
        raise Http404
    page = page_number(request)
    found = list(club_page.tables_of(club, Status(status), member)[(page - 1) * PAGE : page * PAGE + 1])
    context = {"club": club, "heading": headings[status], "listings": list(map(club_page.listing, found[:PAGE]))}
    return render(request, "leagues/clubs/tables.html", context | page_links(page, len(found)))


@require_safe
@account_required
def roster(request: HttpRequest, code: str) -> HttpResponse:
    club, member = find_club(request, code)
    members = club.members.select_related("user").order_by("-is_organizer", "user__name_key")
    removals = club.removals.select_related("user").order_by("-pk")
    removed = removals if member and member.is_organizer else removals.none()
    page = page_number(request)
    found = [list(rows[(page - 1) * PAGE : page * PAGE + 1]) for rows in (members, removed)]
    context = {"club": club, "member": member, "members": found[0][:PAGE], "removed": found[1][:PAGE]}
    return render(request, "leagues/clubs/roster.html", context | page_links(page, max(map(len, found))))


@form_page
@never_cache
def invitation(request: HttpRequest, link: str) -> HttpResponse:
    """The page of a club's link. Only its button joins: mail scanners and chat previews follow links."""
    club = Club.objects.filter(link=link, closed_at=None).first()
    if club is None:
        return render(request, "leagues/clubs/dead_link.html", status=404)
    if has_account(request) and admission.is_member(club.pk, player(request).pk):
        return redirect(club)
    if request.method == "POST" and has_account(request):
        return _join(request, club, link)
    signup.allow(request)
    context = {"club": club, "member_count": club.members.count(), "cannot_join": _why_not_join(request, club)}
    return render(request, "leagues/clubs/invitation.html", context | {"address": request.path})


@require_POST
@account_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    return _join(request, find_club(request, code)[0])


def _join(request: HttpRequest, club: Club, link: str = "") -> HttpResponse:
    with attempt(request, _("Welcome to %(club)s.") % {"club": name(club.name)}):
        clubs.join(club, player(request), link=link, may_be_seated="may_be_seated" in request.POST)
        return redirect(club)
    return redirect(reverse("club_invitation", args=[link]) if link else "clubs")


@require_POST
@account_required
def leave(request: HttpRequest, code: str) -> HttpResponse:
    club, member = find_club(request, code)
    if member:
        with attempt(request, _("You have left %(club)s.") % {"club": name(club.name)}):
            clubs.leave(club, player(request))
            return redirect("clubs")
    return redirect(club)


@require_POST
@account_required
def agree_to_be_seated(request: HttpRequest, code: str) -> HttpResponse:
    club, _member = find_club(request, code)
    if club.members.filter(user=player(request)).update(may_be_seated="may_be_seated" in request.POST):
        is_willing = "may_be_seated" in request.POST
        messages.success(request, _("Organizers may seat you.") if is_willing else _("Organizers will not seat you."))
    return redirect(club)
