"""The games' part in signing in: a guest's games, "Sign up to join", sign-in links and idle newcomers."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.signals import user_logged_in
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts import guests, limits, newcomers, sign_in_links
from accounts.models import SignInLink, User
from accounts.sign_in_links import Purpose
from games.boards.codes import RefusalCode, Remark
from games.lobby import waiting_room
from games.models import Notice, Seat, Status, Table
from games.notices import linking
from games.players import guest_games, recovery
from games.rules.contract import Refusal
from games.tables import admission, refusals
from jaliz_site.wording import number


@receiver(guests.signed_in)
def bring_games(request: HttpRequest, guest: User, user: User, **_: Any) -> None:
    kept, left = guest_games.move_all(guest, user)
    if kept:
        sentence = ngettext("%(count)s game has come with you.", "%(count)s games have come with you.", kept)
        messages.success(request, sentence % {"count": number(kept)})
        if linking.channels_of(guest).exists():
            # They are not moved: on a shared computer they would bring this account's notices to somebody else.
            messages.warning(request, gettext("To hear of your turn in a chat app, link it again in Settings."))
    if left:
        sentence = ngettext(
            "%(count)s game stays behind, since this account could not have sat there.",
            "%(count)s games stay behind, since this account could not have sat there.",
            left,
        )
        messages.warning(request, sentence % {"count": number(left)})


@receiver(user_logged_in)
def join_after_signing_in(request: HttpRequest, response: HttpResponse, user: User, **_: Any) -> None:
    """Seat a player whose sign-up or sign-in leads to a table's join form, which a redirect could not send."""
    target = urlsplit(response.get("Location", ""))
    try:
        route = resolve(target.path)
    except Resolver404:
        return
    if route.url_name != "room_join":
        return
    code, link = route.kwargs["code"], QueryDict(target.query).get("link", "")
    link = link if link.isascii() and link.isalnum() else ""
    response["Location"] = reverse("invitation_link", args=[link]) if link else reverse("table", args=[code])
    table = Table.objects.listed().filter(code=code).first()
    if table is None or not (link == table.link or admission.may_see(table, user.pk)):
        return
    try:
        limits.spend_on_form("room_join", user)
        waiting_room.join(code, user, link=link)
    except limits.LimitReached as limit:
        messages.error(request, limit.message)
    except Refusal as refusal:
        if refusal.code != RefusalCode.ALREADY_SEATED:
            messages.error(request, refusals.explain(refusal))
    else:
        messages.success(request, gettext("You have a seat at this table."))
        response["Location"] = table.get_absolute_url()


@receiver(sign_in_links.made)
def tell_of_link(link: SignInLink, **_: Any) -> None:
    if link.purpose != Purpose.REPEAT:
        link.user.notices.create(kind=Notice.Kind.ACCOUNT, details={"purpose": link.purpose}, due_at=timezone.now())
    if link.purpose == Purpose.RECOVERY:
        recovery.log_at_tables(link.user, link.made_by, Remark.RECOVERY_MADE)


@receiver(sign_in_links.using)
def check_recovery(link: SignInLink, **_: Any) -> None:
    if link.purpose != Purpose.RECOVERY:
        return
    if not link.made_by.is_superuser:
        raise sign_in_links.Spent
    if recovery.share_running_table(link.made_by, link.user):
        raise sign_in_links.Refused(gettext("This link does not work while you share a game with whoever made it."))
    recovery.log_at_tables(link.user, link.made_by, Remark.RECOVERY_USED)


def clear_idle_newcomers() -> None:
    """Erase idle newcomers who have no seat in a waiting room, or in any game that has started."""
    games = Seat.objects.exclude(table__status=Status.CLOSED, table__started_at=None).filter(user__name_only=True)
    newcomers.clear_idle(User.objects.exclude(pk__in=games.values("user")))
