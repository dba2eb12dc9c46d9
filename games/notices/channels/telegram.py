"""A Telegram bot, whose token is in the settings."""

import re
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.models import Channel
from games.notices.channels.contract import (
    ChannelMessage,
    Gone,
    Moved,
    OffReason,
    Request,
    Response,
    Service,
    TryLater,
    clipped,
    unlinked,
)

MOST_CHARACTERS = 4096
WRONG_TOKEN = "The bot's token is refused."
POLLED_ELSEWHERE = "The bot has a webhook, or another program is polling it."


class Telegram(Service):
    key = "telegram"
    name = _("Telegram")
    can_be_silent = True
    links_at = "https://t.me"

    def start_link(self, bot_name: str, token: str, *, for_group: bool) -> str:
        return f"{self.links_at}/{bot_name}?{'startgroup' if for_group else 'start'}={token}"

    def call(self, method: str, **arguments: Any) -> Request:
        bot = settings.CHAT_BOTS[self.key]
        return Request.of_json(f"{bot['address']}/bot{bot['token']}/{method}", arguments, is_operators=True)

    def request(self, channel: Channel, message: ChannelMessage) -> Request:
        text = clipped(self.escaped(message.text), 2 * (MOST_CHARACTERS - len(message.link) - 1), "utf-16-le")
        topic = {"message_thread_id": channel.keys["topic"]} if channel.keys.get("topic") else {}
        return self.call(
            "sendMessage",
            chat_id=int(channel.address),
            text=f"{text}\n{message.link}",
            **topic,
            **self.options(message),
        )

    def escaped(self, text: str) -> str:
        return unlinked(text)

    def options(self, message: ChannelMessage) -> dict[str, Any]:
        return {"disable_notification": message.silent, "link_preview_options": {"is_disabled": True}}

    def why_gone(self, response: Response) -> OffReason | None:
        description = str(response.json.get("description")).lower()
        if re.search("chat not found|no such group or user|chat was deleted", description):
            return OffReason.GONE
        return OffReason.REFUSED if re.search("blocked|kicked|deactivated|not a member", description) else None

    def check(self, response: Response) -> None:
        said = response.json
        if response.status == 200 and said.get("ok"):
            return
        status = said.get("error_code", response.status)
        more = said["parameters"] if isinstance(said.get("parameters"), dict) else {}
        if isinstance(more.get("migrate_to_chat_id"), int):
            raise Moved(str(more["migrate_to_chat_id"]))
        if reason := self.why_gone(response):
            raise Gone(reason)
        if "token not found" in str(said.get("description")).lower():  # Bale's answer, with a 403.
            raise TryLater(WRONG_TOKEN, is_ours=True)
        if said and status in (401, 404, 409):
            raise TryLater(POLLED_ELSEWHERE if status == 409 else WRONG_TOKEN, is_ours=True)
        raise TryLater(f"HTTP {response.status}", after=more.get("retry_after", response.retry_after))

    def gap(self, channel: Channel) -> timedelta:
        """A group may have twenty messages a minute."""
        return timedelta(seconds=3 if channel.group else 1)
