"""The games' part in signing in: merging, codes, "Sign up to join", sign-in links and idle newcomers."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.signals import user_logged_in
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone, translation
from django.utils.translation import gettext, ngettext

from accounts import limits, merging, newcomers, reauthentication, sign_in_codes, sign_in_links
from accounts.mail.wording import CODE_WARNING
from accounts.models import SignInLink, User
from accounts.sign_in_links import Purpose
from games.boards.codes import RefusalCode, Remark
from games.lobby import waiting_room
from games.models import Notice, Seat, Status, Table, TableRequest
from games.notices import linking
from games.notices.channels import SERVICES
from games.notices.channels.contract import ChannelMessage, OffReason
from games.players import recovery
from games.players.merging import move_all
from games.rules.contract import Refusal
from games.tables import admission, refusals
from games.tables.seats import ways_in
from jaliz_site import identity
from jaliz_site.wording import listed, number


@receiver(merging.merging)
def bring_games(request: HttpRequest, source: User, user: User, **_: Any) -> None:
    if moved := move_all(source, user):
        sentence = ngettext("%(count)s game has come with you.", "%(count)s games have come with you.", moved)
        messages.success(request, sentence % {"count": number(moved)})
    if TableRequest.objects.filter(asker=user, holder=source, kind=TableRequest.Kind.HAND_ON).exists():
        messages.info(request, gettext("A friend can take over your spare seat. The link is at that table."))
    chats = ways_in.private_chats(source).exclude(address__in=user.channels.values("address"))
    if reauthentication.is_fresh(request, user):
        chats.update(user=user)
    elif chats.exists():
        messages.warning(request, gettext("To hear of your turn in a chat app, link it again in Settings."))


@receiver(sign_in_codes.issued)
def send_code_to_chats(user: User, code: str, **_: Any) -> None:
    with translation.override(user.translation_code):
        lines = [gettext("Type this code on the sign-in page: %(code)s") % {"code": code}, str(CODE_WARNING)]
        message = ChannelMessage(gettext("Your sign-in code"), identity.site_name(), lines)
    for chat in ways_in.private_chats(user):
        linking.send_now(chat, message)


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


@receiver(user_logged_in)
def offer_revoked_channels(request: HttpRequest, response: HttpResponse, user: User, **_: Any) -> None:
    """After a password reset, redirect by way of the channels page, so that revoked channels can be linked again."""
    just_now = timezone.now() - reauthentication.LASTS
    ended = linking.channels_of(user).filter(off_reason=OffReason.REVOKED, failing_since__gt=just_now)
    if names := sorted({str(SERVICES[channel.service].name) for channel in ended}):
        said = gettext("To keep others out, we have unlinked %(channels)s. You can link them again here.")
        messages.warning(request, said % {"channels": listed(names)})
        response["Location"] = reverse("channels", query={"next": response["Location"]})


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
    # Somebody whose seat has gone to another browser can take it back for as long as the game runs.
    claims = TableRequest.objects.filter(
        kind=TableRequest.Kind.CLAIM, state=TableRequest.State.GRANTED, table__status=Status.RUNNING
    )
    newcomers.clear_idle(User.objects.exclude(pk__in=games.values("user")).exclude(pk__in=claims.values("holder")))
