"""Linking a channel, testing it, and switching it off."""

from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from games.models import Channel, Delivery, Notice, Table
from games.notices import groups
from games.notices.channels.contract import ChannelMessage, OffReason
from jaliz_site import identity, wording

MOST_FOR_A_PLAYER = 10
MOST_FOR_A_GROUP = 3
THIS_DEVICE = "push_channel"
"""The key under which a session remembers the push channel of its browser."""
KEPT_FOR = timedelta(days=30)


class TooMany(Exception):
    """There is no room for another channel. Its text tells the player so."""


def channels_of(user: User, group: str = "") -> QuerySet[Channel]:
    """A player's own channels, or a group's, whoever linked them."""
    return Channel.objects.filter(group=group) if group else user.channels.filter(group="")


def link(user: User, service: str, address: str, label: str, group: str = "", **fields: Any) -> Channel:
    """Link an address and greet it. One that is linked already is switched on again. May raise `LimitReached`."""
    limits.spend("channel", user)
    with transaction.atomic():
        # One at a time for each player, so that two taps make one channel.
        User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
        linked = channels_of(user, group)
        channel = linked.filter(service=service, address=address).first()
        most = MOST_FOR_A_GROUP if group else MOST_FOR_A_PLAYER
        if channel is None and linked.count() >= most:
            # One that was switched off makes room.
            if (dead := linked.exclude(off_reason="").first()) is None:
                raise TooMany(
                    _("There is room for no more than %(most)s. Unlink one first.") % {"most": wording.number(most)}
                )
            dead.delete()
        channel = channel or Channel(service=service, address=address, group=group)
        for name, value in {"user": user, "label": label[:64], **fields}.items():
            setattr(channel, name, value)
        channel.save()
        _greet(channel, is_test=False)
    return channel


def send_test(channel: Channel, by: User) -> None:
    """Send a test message, which also switches the channel on again."""
    limits.spend("channel", by)
    with transaction.atomic():
        _greet(channel, is_test=True)


def _greet(channel: Channel, *, is_test: bool) -> None:
    owner = channel.user
    group = groups.find(owner, channel.group)
    with translation.override(owner.reads if channel.group else owner.translation_code):
        if channel.group:
            line = _("News of %(title)s will come here.") % {"title": group.title if group else identity.site_name()}
        else:
            line = _("Notices for %(name)s will come here.") % {"name": wording.name(owner.name)}
        headline = _("A test") if is_test else _("Linked")
        message = ChannelMessage(headline, identity.site_name(), [line], group.page if group else reverse("channels"))
    Channel.objects.filter(pk=channel.pk).update(off_reason="", last_error="")
    channel.deliveries.filter(is_asked_for=True).delete()
    channel.deliveries.filter(attempts__gt=0).update(due_at=timezone.now())
    send_now(channel, message)


def send_now(channel: Channel, message: ChannelMessage) -> None:
    """Queue a message that its owner is waiting for, whatever their quiet hours."""
    channel.deliveries.create(message=msgspec.to_builtins(message), is_asked_for=True)


def revoke_own_channels(user: User) -> None:
    """Disable a user's personal channels, which an intruder may have linked, with a last message. Groups stay."""
    channels_of(user).exclude(off_reason="").delete()
    with translation.override(user.translation_code):
        said = _("This account’s password was reset, or it was signed out everywhere. No more notices come here.")
        farewell = ChannelMessage(_("Unlinked"), identity.site_name(), [said])
    for channel in channels_of(user):
        channel.deliveries.all().delete()
        send_now(channel, farewell)
    channels_of(user).update(off_reason=OffReason.REVOKED, failing_since=timezone.now())


@transaction.atomic
def switch_off(channel: Channel, reason: OffReason) -> None:
    """Disable a channel that has failed permanently, and notify its owner by their other means."""
    now = timezone.now()
    changes: dict[str, Any] = {"off_reason": reason, "failing_since": now, "free_at": now, "last_error": ""}
    if channel.service == "push":
        changes |= {"address": "", "keys": {}}  # A subscription that has ended never comes back.
    channel.deliveries.all().delete()
    if not Channel.objects.filter(pk=channel.pk, off_reason="").update(**changes):
        return
    _tell_owner(channel, reason)


def tell_of_failure(channel: Channel) -> None:
    """Tell its owner, once, that a channel has long been failing. It stays on, since its service may come back."""
    if Channel.objects.filter(pk=channel.pk, is_failure_told=False).update(is_failure_told=True):
        _tell_owner(channel, "")


def _tell_owner(channel: Channel, reason: str) -> None:
    group = groups.find(channel.user, channel.group)
    details = {
        "channel": channel.pk,
        "service": channel.service,
        "label": channel.label,
        "reason": reason,
        "page": groups.settings_page(channel.group) if group else reverse("channels"),
    }
    Notice.objects.create(user=channel.user, kind=Notice.Kind.CHANNEL, details=details, due_at=timezone.now())


def tidy() -> None:
    """Delete channels that have long been off or whose table is long over, and messages too old to be of use."""
    cutoff = timezone.now() - KEPT_FOR
    Channel.objects.exclude(off_reason="").filter(failing_since__lt=cutoff).delete()
    Delivery.objects.filter(notice=None, created_at__lt=timezone.now() - timedelta(days=8)).delete()
    for key in set(Channel.objects.filter(group__startswith="table-").values_list("group", flat=True)):
        if not Table.objects.filter(Q(ended_at=None) | Q(ended_at__gte=cutoff), pk=groups.split(key)[1]).exists():
            Channel.objects.filter(group=key).delete()
