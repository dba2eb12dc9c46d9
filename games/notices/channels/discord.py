"""Discord's incoming webhooks."""

import re

from django.utils.translation import gettext_lazy as _

from games.models import Channel
from games.notices.channels.contract import ChannelMessage, OffReason, Request, Response, TryLater, clipped, unlinked
from games.notices.channels.webhook import Webhook

MOST_CHARACTERS = 2000
FORUM_NEEDS_THREAD, BLOCKED_BY_CLOUDFLARE = 220001, 40333
NO_EMBEDS, NO_SOUND = 1 << 2, 1 << 12


class Discord(Webhook):
    key = "discord"
    name = _("Discord")
    path = re.compile(r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+")
    can_be_silent = True

    def request(self, channel: Channel, message: ChannelMessage) -> Request:
        text = re.sub(r"([\\*_~`|<>\[\]#-])", r"\\\1", unlinked(message.text))
        room = 2 * (MOST_CHARACTERS - len(message.link) - 1)
        body = {
            "content": f"{clipped(text, room, 'utf-16-le')}\n{message.link}",
            "allowed_mentions": {"parse": []},
            "flags": NO_EMBEDS | (NO_SOUND if message.silent else 0),
        }
        return Request.of_json(channel.address, body)

    def why_gone(self, response: Response) -> OffReason | None:
        code = response.json.get("code")
        if code == FORUM_NEEDS_THREAD:
            return OffReason.NEEDS_THREAD
        # Never retried: Discord bans a server that keeps making refused requests.
        statuses = {401: OffReason.REFUSED, 403: OffReason.REFUSED, 404: OffReason.GONE}
        return statuses.get(response.status) if isinstance(code, int) and code != BLOCKED_BY_CLOUDFLARE else None

    def check(self, response: Response) -> None:
        if response.status == 429:
            raise TryLater("HTTP 429", after=response.json.get("retry_after", response.retry_after))
        super().check(response)
