"""The waiting room: a table before its start, and the link that invites people to it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import limits, names, signup
from accounts.access import player
from games.lobby import invitations, starting, waiting_room
from games.models import Seat, Status, Table
from games.models.seat import LEVELS
from games.pages import terms
from games.play import rows
from games.play.codes import RefusalCode
from games.policies.contract import Level
from games.rules.contract import Refusal
from games.ui import boards
from games.ui.refusals import explain
from jaliz_site.wording import latin_digits, listed, name

OPENED_LINK = "opened_link"
"""In the session: the last invitation link opened, so that it is still on offer after a detour through sign-up."""
LONGEST_NAME = 150


class NoSuchPlayer(Exception):
    pass


def whole_number(typed: str | None) -> int | None:
    digits = latin_digits(typed or "").strip()
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 19 else None


@never_cache
def room_page(request: HttpRequest, table: Table) -> HttpResponse:
    """The page of a table that has not started. Raises `Http404` for a stranger to a private one."""
    if not _is_admitted(request, table):
        raise Http404
    return _draw(request, table)


def _draw(request: HttpRequest, table: Table, link: str = "", status: int = 200, **outcome: Any) -> HttpResponse:
    """Draw an unstarted table for somebody who may see it. `link` is its secret, if that is what let them in."""
    seats, me = rows.seats_of(table), request.user.pk
    my_seat = next((seat for seat in seats if me and seat.user_id == me), None)
    invitations = list(table.invitations.select_related("user").order_by("pk"))
    unconfirmed = starting.unconfirmed(table, seats)
    link = "" if my_seat else link
    context = {
        "table": table,
        "board": boards()[table.game],
        "is_open": table.status == Status.OPEN,
        "status": _status(table, seats, unconfirmed),
        "terms": terms.describe(table, bots=sum(seat.user is None for seat in seats)),
        "seats": seats,
        "free_seats": range(table.size - len(seats)),
        "too_few": len(seats) < table.played.rules.min_seats,
        "unconfirmed": unconfirmed,
        "my_seat": my_seat,
        "is_invited": any(invitation.user_id == me for invitation in invitations),
        "link": link,
        "address": _address(table, link),
        **outcome,
    }
    if my_seat and table.host_id == me:
        invitation_link = settings.SITE_URL.rstrip("/") + _address(table, table.link)
        context.update(is_host=True, invitations=invitations, levels=LEVELS, invitation_link=invitation_link)
    template = "lobby/room.html" if _is_htmx(request) else "lobby/waiting_room.html"
    return render(request, template, context, status=status)


def _status(table: Table, seats: Sequence[Seat], unconfirmed: Sequence[Seat]) -> str:
    if table.is_over:
        return table.get_ending_display()
    if unconfirmed:
        players = listed(name(seat.name) for seat in unconfirmed)
        return gettext("The game starts after a word from %(players)s.") % {"players": players}
    if len(seats) < table.size:
        return terms.free_seats(table.size - len(seats))
    return gettext("Every seat is taken, and %(host)s can start the game.") % {"host": name(table.host)}


def _is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _address(table: Table, link: str) -> str:
    return reverse("invitation_link", args=[link]) if link else table.get_absolute_url()


def _go(request: HttpRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if _is_htmx(request) else redirect(address)


def _link_shown(request: HttpRequest, table: Table) -> str:
    shown = request.POST.get("link") or request.GET.get("link", "")
    return shown if table.status == Status.OPEN and constant_time_compare(shown, table.link) else ""


def _is_admitted(request: HttpRequest, table: Table) -> bool:
    me = request.user.pk
    return table.public or bool(me and (table.seats.filter(user=me).exists() or table.invitations.filter(user=me)))


def _find(request: HttpRequest, code: str) -> tuple[Table, str]:
    table = get_object_or_404(Table.objects.listed(), code=code)
    link = _link_shown(request, table)
    if not (link or _is_admitted(request, table)):
        raise Http404
    return table, link


@require_safe
@never_cache
def invitation(request: HttpRequest, link: str) -> HttpResponse:
    """Shows the table and changes nothing at it: mail scanners and chat previews follow links."""
    table = Table.objects.listed().filter(link=link).first()
    if table is None or table.status != Status.OPEN:
        if table and _is_admitted(request, table):
            return redirect(table)
        return render(request, "lobby/dead_link.html", status=404)
    if request.user.pk and table.seats.filter(user=request.user.pk).exists():
        return redirect(table)
    signup.allow(request)
    request.session[OPENED_LINK] = link
    return _draw(request, table, link)


@require_safe
@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    """The room again, if it has changed."""
    try:
        table, link = _find(request, code)
    except Http404:
        if not _is_htmx(request):
            raise
        return _shut_out(request)
    if table.started_at or not _is_htmx(request):
        return _go(request, _address(table, link))
    if request.GET.get("shown") == str(table.version):
        return HttpResponse(status=204)
    return _draw(request, table, link)


def _shut_out(request: HttpRequest) -> HttpResponse:
    """For an open page whose reader has lost their seat, link or sign-in; the same as for a table that never was."""
    if not request.user.is_authenticated and "link" not in request.GET and "link" not in request.POST:
        return redirect_to_login(reverse("home"))
    messages.warning(request, gettext("That table is no longer open to you."))
    return _go(request, reverse("home"))


def join(request: HttpRequest, table: Table) -> str:
    try:
        waiting_room.join(table.pk, player(request), link=_link_shown(request, table))
    except Refusal as refusal:
        if refusal.code != RefusalCode.ALREADY_SEATED:  # A second click.
            raise
    _forget_link(request, table)
    return gettext("You have a seat at this table.")


def decline(request: HttpRequest, table: Table) -> str:
    invitations.drop_invitation(table.pk, player(request), player(request).pk)
    _forget_link(request, table)
    return gettext("You have declined the invitation.")


def _forget_link(request: HttpRequest, table: Table) -> None:
    if request.session.get(OPENED_LINK) == table.link:
        del request.session[OPENED_LINK]


def leave(request: HttpRequest, table: Table) -> str:
    waiting_room.leave(table.pk, player(request))
    return gettext("You have left the table.")


def confirm(request: HttpRequest, table: Table) -> str:
    starting.confirm(table.pk, player(request))
    return gettext("You are in.")


def seat_bot(request: HttpRequest, table: Table) -> str:
    level = request.POST.get("level", Level.NORMAL)
    if level not in list(Level):
        raise Refusal(RefusalCode.BAD_FORM)
    waiting_room.seat_bot(table.pk, player(request), Level(level))
    return gettext("A bot has sat down.")


def empty_seat(request: HttpRequest, table: Table) -> str:
    waiting_room.empty_seat(table.pk, player(request), whole_number(request.POST.get("seat")) or 0)
    return gettext("The seat is empty again.")


def invite(request: HttpRequest, table: Table) -> str:
    host, typed = player(request), request.POST.get("name", "")
    if table.host_id != host.pk:
        raise Refusal(RefusalCode.NOT_HOST)
    # Misses count too, so that the box is no way to list the site's names.
    limits.spend("invitation", host)
    invitee = names.find(typed) if len(typed) <= LONGEST_NAME else None
    if invitee is None:
        raise NoSuchPlayer
    invitations.invite(table.pk, host, invitee)
    return gettext("You have invited %(player)s.") % {"player": name(invitee)}


def withdraw(request: HttpRequest, table: Table) -> str:
    invitations.drop_invitation(table.pk, player(request), whole_number(request.POST.get("player")) or 0)
    return gettext("The invitation is withdrawn.")


def replace_link(request: HttpRequest, table: Table) -> str:
    invitations.replace_link(table.pk, player(request))
    return gettext("The table has a new link, and the old one no longer works.")


def start(request: HttpRequest, table: Table) -> str:
    starting.start(table.pk, player(request))
    return ""


def cancel(request: HttpRequest, table: Table) -> str:
    waiting_room.cancel(table.pk, player(request))
    return gettext("The table was cancelled.")


RoomAction = Callable[[HttpRequest, Table], str]
"""Does something at a table, and says that it is done."""


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def act(request: HttpRequest, code: str, action: RoomAction) -> HttpResponse:
    try:
        table, link = _find(request, code)
    except Http404:
        if not _is_htmx(request):
            raise
        return _shut_out(request)
    if request.method != "POST":
        return redirect(_address(table, link))
    if not request.user.is_authenticated:
        return redirect_to_login(_address(table, link))
    try:
        done = action(request, table)
    except Refusal as refusal:
        return _refuse(request, table, link, explain(refusal, table.game), 409)
    except NoSuchPlayer:
        nobody = gettext("Nobody here has that name. Check its spelling, or send them the link instead.")
        return _refuse(request, table, link, nobody, 409)
    except limits.LimitReached as limit:
        return _refuse(request, table, link, limit.message, 429)

    table.refresh_from_db()
    if action in (decline, leave, cancel) or not _is_admitted(request, table):
        messages.success(request, done)
        return _go(request, reverse("home"))
    # Whoever came by the link goes on to the table's own address, which outlasts the link.
    if table.started_at or link or not _is_htmx(request):
        if done and not table.started_at:
            messages.success(request, done)
        return _go(request, table.get_absolute_url())
    return _draw(request, table, done=done, name_was_sent=action is invite)


def _refuse(request: HttpRequest, table: Table, link: str, reason: str, status: int) -> HttpResponse:
    table.refresh_from_db()
    if table.started_at:
        messages.error(request, reason)
        return _go(request, table.get_absolute_url() if _is_admitted(request, table) else reverse("home"))
    typed_name = request.POST.get("name", "")[:LONGEST_NAME].replace("\0", "")
    return _draw(request, table, link, status, refusal=reason, typed_name=typed_name)
