"""What a chat bot does with a message: `/start` with a token links the chat, and `/stop` unlinks it."""

import re

import msgspec
from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import limits
from games.models import Channel
from games.notices import groups, linking, start_links
from games.notices.channels.contract import ChannelMessage
from jaliz_site import identity, wording

_COMMAND = re.compile(r"\s*/(start|stop)(?:@(\w+))?(?:\s+(\S+))?\s*", re.IGNORECASE)
_STALE = gettext_lazy("That link has been used, or is more than an hour old. Get a new one from the site.")


class Chat(msgspec.Struct):
    id: int
    type: str = "private"
    title: str | None = None
    username: str | None = None
    first_name: str | None = None


class Writer(msgspec.Struct):
    language_code: str | None = None


class Incoming(msgspec.Struct):
    """The parts that the site reads of a message to its bot."""

    chat: Chat
    text: str = ""
    is_topic_message: bool = False
    message_thread_id: int | None = None
    writer: Writer | None = msgspec.field(default=None, name="from")

    @property
    def keys(self) -> dict[str, int]:
        """The `Channel.keys` needed, besides the chat's id, to reply in the same forum topic."""
        return {"topic": self.message_thread_id} if self.is_topic_message and self.message_thread_id else {}


def obey(service: str, bot_name: str, incoming: Incoming) -> ChannelMessage | None:
    """Handle a message to the bot. Returns the reply; None if it needs none or the new channel's greeting is one."""
    chat, command = incoming.chat, _COMMAND.fullmatch(incoming.text)
    verb, addressee, token = command.groups(default="") if command else ("", "", "")
    is_private = chat.type == "private"
    # In a group, people talk among themselves and to other bots.
    is_for_us = is_private or (verb.lower() == "start" and token) or (verb.lower() == "stop" and addressee)
    if addressee.lower() not in ("", bot_name.lower()) or not is_for_us:
        return None
    with translation.override(_language(incoming.writer)):
        if verb.lower() == "stop":
            Channel.objects.filter(service=service, address=str(chat.id)).delete()
            said = _("No more notices will come here.")
        elif token:
            said = _start(service, incoming, token)
        else:
            said = _("To get notices here, open this page and choose this app. To end them, send /stop.")
        return ChannelMessage(identity.site_name(), said, path=reverse("channels")) if said else None


def _start(service: str, incoming: Incoming, token: str) -> str:
    """Returns why the chat was not linked, if it was not."""
    chat = incoming.chat
    if (named := start_links.read(token, service)) is None:
        return str(_STALE)
    user, group = named
    translation.activate(user.translation_code)
    if group and groups.find(user, group) is None:
        return str(_STALE)
    if group and chat.type == "private":
        return _("That link is for a group. Add this bot to the group, and send the command there.")
    label = wording.undirected(chat.title or (f"@{chat.username}" if chat.username else chat.first_name) or "")
    try:
        with transaction.atomic():
            if not start_links.use(token):
                is_linked = linking.channels_of(user, group).filter(service=service, address=str(chat.id)).exists()
                return _("This chat is linked already.") if is_linked else str(_STALE)
            if not group and chat.type != "private":
                # The token is used up all the same, since the whole group has seen it.
                return _(
                    "That link is for your own notices, which a group must not see. Get a new one, and open it alone."
                )
            linking.link(
                user, service, str(chat.id), "".join(filter(str.isprintable, label)), group, keys=incoming.keys
            )
    except (linking.TooMany, limits.LimitReached) as refusal:
        return str(refusal)
    return ""


def _language(writer: Writer | None) -> str:
    code = ((writer and writer.language_code) or "").partition("-")[0]
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
