"""The token in a chat bot's `start` link. It is signed, so drawing a page stores nothing, and it works once."""

import hashlib
import re
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import base36_to_int, int_to_base36

from accounts.models import SentForm, User
from games.models import ServiceState
from games.notices import channels
from games.notices.channels.telegram import Telegram

LASTS = timedelta(hours=1)
# No underscore, which Bale would take for Markdown when the command is sent by hand.
_SHAPE = re.compile(r"([0-9a-z]{1,12})-([0-9a-z]{1,8})-([0-9a-f]{24})(?:-([a-z]+-[0-9]{1,18}))?")


class Invitation(NamedTuple):
    """The deep link and the command that connect one chat app."""

    service: Telegram
    bot_name: str
    link: str
    command: str


def invitations(user: User, group: str = "") -> list[Invitation]:
    """One for each bot whose name is known, which it is once the site has reached it."""
    bots = channels.chat_bots()
    names = dict(ServiceState.objects.values_list("service", "public_name")) if bots else {}
    found = []
    for bot in bots:
        if name := names.get(bot.key):
            token = make(user, bot.key, group)
            link = bot.start_link(name, token, for_group=bool(group))
            # In a group, a bot is sure to get only the commands that name it.
            found.append(Invitation(bot, name, link, f"/start@{name} {token}" if group else f"/start {token}"))
    return found


def make(user: User, service: str, group: str = "") -> str:
    expires = int_to_base36(int((timezone.now() + LASTS).timestamp() * 10))
    return "-".join(filter(None, [int_to_base36(user.pk), expires, _signature(user, service, expires, group), group]))


def read(token: str, service: str) -> tuple[User, str] | None:
    """The player and the group that a token names, while it is good."""
    if not (parts := _SHAPE.fullmatch(token)):
        return None
    user_id, expires, signature, group = parts.groups(default="")
    user = User.objects.filter(pk=base36_to_int(user_id), is_active=True).first()
    if user is None or user.is_suspended or base36_to_int(expires) < timezone.now().timestamp() * 10:
        return None
    return (user, group) if constant_time_compare(signature, _signature(user, service, expires, group)) else None


def use(token: str) -> bool:
    """Mark a token as used; False if it already was. It is single-use because everybody in a group chat sees it."""
    return SentForm.objects.get_or_create(key=hashlib.sha256(f"start:{token}".encode()).hexdigest())[1]


def _signature(user: User, service: str, expires: str, group: str) -> str:
    # Whatever ends the player's sessions, such as a new password, ends the token too.
    signed = f"{user.pk}:{user.get_session_auth_hash()}:{service}:{expires}:{group}"
    return salted_hmac("notices.start", signed, algorithm="sha256").hexdigest()[:24]
