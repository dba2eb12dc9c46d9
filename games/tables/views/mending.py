"""The page on which a table's people put things right, and its forms."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import has_account, is_own_path
from accounts.models import User
from games.boards.codes import RefusalCode
from games.models import Table
from games.rules.contract import Refusal
from games.tables import admission, moderating
from games.tables.forms import required_number
from games.tables.mending import cards, claims, friend_links, requests, turns, voting
from games.tables.mending.requests import Ballot, Kind
from games.tables.viewer import TableViewer
from games.tables.views.access import sign_in_to_find
from games.tables.views.dispatch import ActionPage


@require_safe
@sign_in_to_find
def page(request: HttpRequest, code: str) -> HttpResponse:
    viewer = TableViewer.to(request, code)
    table, seats, me = viewer.table, viewer.seats, viewer.seat
    if me is None or not viewer.plays:
        return redirect(table)
    standing = requests.standing(table, seats)
    asked = {(ballot.kind, ballot.seat.number) for ballot in standing}
    can_be_mended = requests.can_be_mended(table)
    may_go_back = can_be_mended and voting.may_go_back(seats) and all(kind != Kind.GO_BACK for kind, _seat in asked)
    silent = [
        (seat.number, seat.name, [kind for kind in ways if (kind, seat.number) not in asked])
        for seat in seats
        if can_be_mended and (ways := voting.ways_to_replace(table, seats, seat, me))
    ]
    context = {
        **viewer.context(),
        "requests": cards.at_table(table, seats, me.user_id),
        "can_be_mended": can_be_mended,
        "has_others": len(requests.people(seats)) > 1,
        "turns": [
            (f"{turn.move}.{sum(turn.cards_seen)}", seats[turn.seat].name, cards.seen_since(turn, seats))
            for turn in (turns.last_round(table) if may_go_back else [])
        ],
        "silent": [each for each in silent if each[2]],
        "may_hand_on": can_be_mended and (Kind.HAND_ON, me.number) not in asked and has_account(request),
        "invitation_link": settings.SITE_URL + reverse("invitation_link", args=[table.link]),
    }
    return render(request, "tables/mending/page.html", context)


class MendingPage(ActionPage[str]):
    """Says what an action did, or why not, on the page that its form names."""

    def dispatch(self, action: Callable[[HttpRequest, str, User], str]) -> HttpResponse:
        table, user = Table.objects.listed().filter(code=self.code).first(), self.request.user
        if isinstance(user, User) and not (table and _knows_of(table, user)):
            raise Http404
        try:
            return super().dispatch(action)
        except ValidationError as error:
            return self.refused(error.messages[0], 409)

    def done(self, outcome: str) -> HttpResponse:
        if outcome:
            messages.success(self.request, outcome)
        return self._go_on()

    def refused(self, reason: str, status: int) -> HttpResponse:
        messages.error(self.request, reason)
        return self._go_on()

    def _go_on(self) -> HttpResponse:
        wanted = self.request.POST.get("next", "")
        return HttpResponseRedirect(wanted if is_own_path(wanted) else self.address, status=303)


def _knows_of(table: Table, user: User) -> bool:
    has_asked = table.requests.filter(asker=user).exists()
    return has_asked or admission.may_see(table, user.pk) or moderating.has_sat_at(table, user)


@require_POST
@MendingPage.action
def ask(request: HttpRequest, code: str, user: User) -> str:
    kind = request.POST.get("kind")
    if kind == Kind.HAND_ON:
        friend_links.offer_own_seat(code, user)
        return _("Here is the link for your friend.")
    if kind == Kind.GO_BACK:
        move, _dot, cards_seen = request.POST.get("turn", "").partition(".")
        return _outcome(request, voting.ask_to_go_back(code, user, required_number(move), required_number(cards_seen)))
    if kind in (Kind.TO_BOT, Kind.TO_FRIEND):
        seat = required_number(request.POST.get("seat"))
        return _outcome(request, voting.ask_to_replace(code, user, seat, Kind(kind)))
    raise Refusal(RefusalCode.BAD_FORM)


@require_POST
@MendingPage.action
def answer(request: HttpRequest, code: str, user: User) -> str:
    request_id = required_number(request.POST.get("request"))
    match request.POST.get("answer"):
        case "yes":
            cards_seen = required_number(request.POST.get("cards_seen"))
            return _outcome(request, voting.agree(code, user, request_id, cards_seen))
        case "no":
            voting.refuse(code, user, request_id)
            return _("The request is closed, and nothing changes.")
        case "undo":
            claims.undo(code, user, request_id)
            return _("Your seat is yours again.")
        case "accept":
            claims.accept(code, user, request_id)
            return _("Good. Play on in your new browser.")
    raise Refusal(RefusalCode.BAD_FORM)


def _outcome(request: HttpRequest, ballot: Ballot) -> str:
    """What to say of a vote on the next page. Nothing, where the table's page shows it and keeps it up to date."""
    leads_to_table = not request.POST.get("next")
    if leads_to_table and (ballot.is_open or ballot.kind == Kind.GO_BACK):
        return ""
    if ballot.is_open:
        return cards.what_is_awaited(ballot)
    return {
        Kind.GO_BACK: _("The game has gone back."),
        Kind.TO_BOT: _("A bot now plays in that seat."),
        Kind.TO_FRIEND: _("Everybody has agreed."),
        Kind.CLAIM: _("The seat has moved to the new browser."),
    }[Kind(ballot.kind)]
