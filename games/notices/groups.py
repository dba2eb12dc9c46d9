"""The registry of what can be linked to a chat group: a table, or any other kind that registers here."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import User
from games.models import Channel, Table
from games.notices import messages
from games.notices.channels.contract import ChannelMessage
from jaliz_site.integers import whole_number

__all__ = ["ChannelMessage", "Group", "announce", "find", "register", "settings_page", "split", "unlink_all"]


class Group(NamedTuple):
    """Something, such as a table or a club, whose news can be posted to a chat group."""

    title: str
    page: str


def _table(user: User, table_id: int) -> Group | None:
    table = Table.objects.listed().filter(pk=table_id, host=user).first()
    return (
        Group(messages.spectator_of(table, table.seats_in_order()).title, table.get_absolute_url()) if table else None
    )


_FINDERS: dict[str, Callable[[User, int], Group | None]] = {"table": _table}


def register(kind: str, finder: Callable[[User, int], Group | None]) -> None:
    """Let a kind of thing be linked. `finder(user, id)` gives it only if that player may link it."""
    _FINDERS[kind] = finder


def split(key: str) -> tuple[str, int]:
    kind, _dash, pk = key.partition("-")
    return kind, whole_number(pk) or 0


def find(user: User, key: str) -> Group | None:
    """The group with this key, if the player may link it."""
    kind, pk = split(key)
    return _FINDERS[kind](user, pk) if kind in _FINDERS else None


def settings_page(key: str) -> str:
    return reverse("group_channels", args=split(key)) if key else reverse("channels")


def announce(kind: str, pk: int, write: Callable[[], ChannelMessage], *, while_open: Table | None = None) -> None:
    """Queue a message to each linked chat, in the language of whoever linked it.

    With `while_open`, it is dropped unsent once that table has started or closed.
    """
    linked = Channel.objects.filter(group=Channel.group_key(kind, pk), off_reason="", service__in=settings.CHANNELS)
    for channel in linked.select_related("user"):
        with translation.override(channel.user.reads), timezone.override(channel.user.zone):
            message = msgspec.to_builtins(write(), enc_hook=str)
        channel.deliveries.create(message=message, while_open=while_open)


def unlink_all(kind: str, pk: int, *, owner: User | None = None) -> None:
    linked = Channel.objects.filter(group=Channel.group_key(kind, pk))
    (linked.filter(user=owner) if owner else linked).delete()
