"""What a player can do in the waiting room. Each parses a form, calls `lobby`, and says that it is done."""

from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import limits, names
from accounts.models import User
from games.boards import boards
from games.boards.codes import RefusalCode
from games.bots.contract import Level
from games.lobby import audience, invitations, invitees, mail_invitations, waiting_room
from games.lobby.room_context import address
from games.lobby.terms import RoomTermsForm
from games.lobby.views import room
from games.models import Table
from games.rules.contract import Refusal
from games.tables import starting
from games.tables.views.dispatch import ActionPage, View
from jaliz_site.htmx import is_htmx
from jaliz_site.integers import whole_number
from jaliz_site.wording import listed, name


class Done(NamedTuple):
    """What to tell the sender of an action."""

    sentence: str = ""
    leaves_room: bool = False
    is_unseen: bool = False
    """Whether nothing else in the room shows that it was done."""


RoomAction = Callable[[HttpRequest, str, User], Done]


class RoomPage(ActionPage[Done]):
    """Shows the waiting room after an action, or leads on to the game or home."""

    table: Table
    link: str

    @property
    def address(self) -> str:
        return address(self.table, self.link)

    def dispatch(self, action: RoomAction) -> HttpResponse:
        if (table := room.find(self.request, self.code)) is None:
            return room.no_longer_open(self.request)
        self.table, self.link = table, room.link_shown(self.request, table)
        return super().dispatch(action) if self.request.method == "POST" else redirect(self.address)

    def done(self, outcome: Done) -> HttpResponse:
        request, table = self.request, self.table
        table.refresh_from_db()
        if outcome.leaves_room or not room.is_admitted(request, table):
            messages.success(request, outcome.sentence)
            return room.go_to(request, reverse("home"))
        # Whoever came by the link goes on to the table's own address, which outlasts the link.
        if table.started_at or self.link or not is_htmx(request):
            if not table.started_at:
                messages.success(request, outcome.sentence)
            return room.go_to(request, table.get_absolute_url())
        said = {"done": outcome.sentence, "is_unseen": outcome.is_unseen}
        return room.draw(request, table, "", 200, name_was_sent="name" in request.POST, **said)

    def refused(self, reason: str, status: int) -> HttpResponse:
        request, table = self.request, self.table
        table.refresh_from_db()
        if table.started_at:
            messages.error(request, reason)
            return room.go_to(
                request, table.get_absolute_url() if room.is_admitted(request, table) else reverse("home")
            )
        typed_name = request.POST.get("name", "")[: invitees.LONGEST_TYPED].replace("\0", "")
        return room.draw(request, table, self.link, status, refusal=reason, typed_name=typed_name)


def room_action(action: RoomAction) -> View:
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(RoomPage.action(action)))


@room_action
def join(request: HttpRequest, code: str, user: User) -> Done:
    try:
        waiting_room.join(code, user, link=request.POST.get("link") or request.GET.get("link", ""))
    except Refusal as refusal:
        if refusal.code != RefusalCode.ALREADY_SEATED:  # A second click.
            raise
    _forget_link(request, code)
    return Done(gettext("You have a seat at this table."))


@room_action
def decline(request: HttpRequest, code: str, user: User) -> Done:
    invitations.drop_invitation(code, user, user.pk)
    _forget_link(request, code)
    return Done(gettext("You have declined the invitation."), leaves_room=True)


def _forget_link(request: HttpRequest, code: str) -> None:
    if Table.objects.filter(code=code, link=request.session.get(room.OPENED_LINK, "")).exists():
        del request.session[room.OPENED_LINK]


@room_action
def leave(request: HttpRequest, code: str, user: User) -> Done:
    waiting_room.leave(code, user)
    return Done(gettext("You have left the table."), leaves_room=True)


@room_action
def confirm(request: HttpRequest, code: str, user: User) -> Done:
    starting.confirm(code, user)
    return Done(gettext("You are in."))


@room_action
def seat_bot(request: HttpRequest, code: str, user: User) -> Done:
    level = request.POST.get("level", Level.NORMAL)
    if level not in list(Level):
        raise Refusal(RefusalCode.BAD_FORM)
    waiting_room.seat_bot(code, user, Level(level))
    return Done(gettext("A bot has sat down."))


@room_action
def empty_seat(request: HttpRequest, code: str, user: User) -> Done:
    waiting_room.empty_seat(code, user, whole_number(request.POST.get("seat")) or 0)
    return Done(gettext("The seat is empty again."))


@room_action
def invite(request: HttpRequest, code: str, user: User) -> Done:
    """Invite everybody who was typed, or nobody, so that a mistake can be corrected and the box sent again."""
    if (table := user.hosted_tables.listed().filter(code=code).first()) is None:
        raise Refusal(RefusalCode.NOT_HOST)
    typed: list[str] = []
    if "player" in request.POST:
        limits.spend("invitation", user)
        wanted = whole_number(request.POST["player"])
        asked = [*table.seats.values_list("user", flat=True), *table.invitations.values_list("user", flat=True)]
        players = [each for each in invitations.played_with(user, table, without=asked) if each.pk == wanted]
    else:
        named, typed = invitees.read(request.POST.get("name", ""))
        players = [_find(each, user) for each in named]
    with transaction.atomic():
        for each in players:
            invitations.invite(code, user, each)
        mailed = [mail_invitations.invite(code, user, each, boards()[table.game].name) for each in typed]
    if not players and not mailed:
        raise Refusal(RefusalCode.CANNOT_INVITE)
    if mailed and settings.MAIL_IS_LOCAL:
        return Done(gettext("This site has no mail server, so its mail was not sent."), is_unseen=True)
    return Done(gettext("You have invited %(player)s.") % {"player": listed(map(name, [*players, *mailed]))})


def _find(typed: str, host: User) -> User:
    limits.spend("invitation", host)  # Misses count too, so that the box is no way to list the site's names.
    # A friend whose seat was moved to a new browser has a borrowed name, and no longer sees their first account.
    table_mates = User.objects.filter(seats__table__seats__user=host).distinct()
    if (found := names.find_borrower(typed, table_mates) or names.find(typed)) is None:
        raise Refusal(RefusalCode.NO_SUCH_PLAYER)
    return found


@room_action
def withdraw(request: HttpRequest, code: str, user: User) -> Done:
    invitations.drop_invitation(code, user, whole_number(request.POST.get("player")) or 0)
    return Done(gettext("The invitation is withdrawn."))


@room_action
def replace_link(request: HttpRequest, code: str, user: User) -> Done:
    invitations.replace_link(code, user)
    return Done(gettext("The table has a new link, and the old one no longer works."))


@room_action
def choose_audience(request: HttpRequest, code: str, user: User) -> Done:
    if not (form := RoomTermsForm(request.POST)).is_valid():
        raise Refusal(RefusalCode.BAD_FORM)
    audience.choose(code, user, form.cleaned_data)
    return Done(gettext("Who may watch and sit has changed."))


@room_action
def start(request: HttpRequest, code: str, user: User) -> Done:
    start_game = waiting_room.start_with_bots if "with_bots" in request.POST else starting.start
    start_game(code, user)
    return Done()


@room_action
def cancel(request: HttpRequest, code: str, user: User) -> Done:
    waiting_room.cancel(code, user)
    return Done(gettext("The table was cancelled."), leaves_room=True)
