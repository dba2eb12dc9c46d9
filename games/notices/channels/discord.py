"""Discord's incoming webhooks."""

import re

from django.utils.translation import gettext_lazy as _

from games.models import Channel
from games.notices.channels.contract import Answer, Message, OffReason, Request, TryLater, clipped, unlinked
from games.notices.channels.webhook import Webhook

MOST_CHARACTERS = 2000
NO_EMBEDS, NO_SOUND = 1 << 2, 1 << 12


class Discord(Webhook):
    key = "discord"
    name = _("Discord")
    path = re.compile(r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+")
    can_be_silent = True
    # Never retried: Discord bans a server that keeps making refused requests.
    gone_statuses = {401: OffReason.REFUSED, 403: OffReason.REFUSED, 404: OffReason.GONE}

    def request(self, channel: Channel, message: Message) -> Request:
        text = re.sub(r"([\\*_~`|<>\[\]#-])", r"\\\1", unlinked(message.text))
        room = 2 * (MOST_CHARACTERS - len(message.link) - 1)
        body = {
            "content": f"{clipped(text, room, 'utf-16-le')}\n{message.link}",
            "allowed_mentions": {"parse": []},
            "flags": NO_EMBEDS | (NO_SOUND if message.silent else 0),
        }
        return Request.of_json(channel.address, body)

    def check(self, answer: Answer) -> None:
        if answer.status == 429:
            raise TryLater("HTTP 429", after=answer.json.get("retry_after", answer.retry_after))
        super().check(answer)
