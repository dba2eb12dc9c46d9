"""Taking a seat after the start: one's own from a new browser, or another's by a friend's link."""

from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import guests, limits, newcomers, signup
from accounts.access import has_account, player
from accounts.forms.entry import NameOnlyForm
from accounts.models import NAME_TAKEN
from games.boards import boards
from games.boards.codes import RefusalCode
from games.models import Status, Table
from games.rules.contract import Refusal
from games.tables import admission, refusals
from games.tables.mending import cards, claims, friend_links, requests, voting
from games.tables.mending.requests import Ballot, Kind
from games.tables.summaries import SeatSummary, TableSummary
from jaliz_site.integers import whole_number

_CLAIMING = "claiming_at"
"""In the session: the table at which this browser has asked for a seat, until it has been told the answer."""


def started_game(request: HttpRequest, table: Table) -> HttpResponse:
    """The invitation link's page after the start, for somebody who has no seat in this browser."""
    seats = table.seats_in_order()
    claim = next((each for each in requests.standing(table, seats) if _is_own_claim(request, each)), None)
    context = {
        "table": TableSummary.of(table),
        "board": boards()[table.game],
        "link": table.link,
        "may_watch": admission.may_see(table, request.user.pk),
        "seats": [(SeatSummary.of(seat), requests.may_be_claimed(seat, seats)) for seat in requests.people(seats)],
    }
    if claim is None:
        if request.session.get(_CLAIMING) == table.pk:
            del request.session[_CLAIMING]
            messages.error(request, _("You did not get the seat. Talk to your friends, and ask again."))
        return render(request, "lobby/started.html", context)
    context |= {
        "request_id": claim.request.pk,
        "player": claim.seat.name,
        "check_number": claims.check_number(claim.request),
        "awaited": cards.what_is_awaited(claim),
        "is_carried": claim.is_carried,
    }
    return render(request, "lobby/claim.html", context)


def _is_own_claim(request: HttpRequest, ballot: Ballot) -> bool:
    return ballot.kind == Kind.CLAIM and ballot.is_open and ballot.request.asker_id == request.user.pk


def to_own_seat(request: HttpRequest, table: Table) -> HttpResponse:
    """Redirect a seated player to the table. One who has just reclaimed the seat is first asked to set up a sign-in."""
    if request.session.get(_CLAIMING) != table.pk:
        return redirect(table)
    del request.session[_CLAIMING]
    messages.success(request, _("Your seat is yours again."))
    return redirect(reverse("account_welcome", query={"next": table.get_absolute_url()}))


@require_POST
def claim_seat(request: HttpRequest, link: str) -> HttpResponse:
    table = Table.objects.listed().filter(link=link, status=Status.RUNNING).first()
    seats, number = table.seats_in_order() if table else [], whole_number(request.POST.get("seat"))
    if table and any(seat.number == number and requests.may_be_claimed(seat, seats) for seat in seats):
        try:
            voting.claim(table.pk, guests.start(request, on_any_site=True), number or 0)
        except Refusal as refusal:
            messages.error(request, refusals.explain(refusal))
        except ValidationError as error:
            messages.error(request, error.messages[0])
        else:
            request.session[_CLAIMING] = table.pk
    return redirect("invitation_link", link)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def friend_link(request: HttpRequest, token: str) -> HttpResponse:
    """The page of a link to a seat. Only its button takes the seat: chat apps open links by themselves."""
    if (offer := friend_links.find(token)) is None:
        if seated_at := Table.objects.filter(requests__token=token, seats__user=request.user.pk or 0).first():
            return redirect(seated_at)
        return render(request, "lobby/dead_link.html", {"is_for_a_seat": True}, status=404)
    if any(seat.user_id == request.user.pk for seat in offer.seats if seat.user_id):
        messages.info(request, refusals.explain(Refusal(RefusalCode.ALREADY_SEATED)))
        return redirect(offer.table)
    signup.allow(request)
    table, is_post = offer.table, request.method == "POST"
    takes_a_name = not has_account(request) and admission.takes_newcomers(table)
    form, refused = NameOnlyForm(request.POST if is_post else None), ""
    if is_post and (has_account(request) or (takes_a_name and form.is_valid())):
        try:
            return _sit(request, offer, form.cleaned_data["name"] if takes_a_name else "")
        except IntegrityError:
            form.add_error("name", NAME_TAKEN)
        except Refusal as refusal:
            refused = refusals.explain(refusal)
    context = {
        "form": form,
        "takes_a_name": takes_a_name,
        "has_account": has_account(request),
        "may_sign_up": signup.is_open(request),
        "refused": refused,
        "board": boards()[table.game],
        "player": offer.seat.name,
        "others": [seat.name for seat in offer.seats if seat is not offer.seat],
    }
    return render(request, "lobby/friend_link.html", context, status=409 if refused else 200)


def _sit(request: HttpRequest, offer: Ballot, new_name: str) -> HttpResponse:
    with transaction.atomic():
        if new_name:
            limits.spend("sign_up", request)
        friend = newcomers.create(request, new_name) if new_name else player(request)
        friend_links.take(offer.request, friend)
    if new_name:
        auth.login(request, friend)
    messages.success(request, _("You have a seat at this table."))
    page = offer.table.get_absolute_url()
    return redirect(reverse("account_welcome", query={"next": page}) if new_name else page)
