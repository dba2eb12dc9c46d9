"""A topic on an ntfy server."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

from games.models import Channel
from games.notices.channels.contract import Answer, Gone, Message, OffReason, Request, clipped
from games.notices.channels.webhook import Webhook

MOST_BYTES = 3000
RESERVED_TOPIC = 40010
USUAL_PRIORITY, NO_SOUND = 3, 2
# An invitation to one of these has the shape of a topic's address.
_OTHER_APPS = re.compile(r"(.+\.)?(discord(app)?\.(com|gg)|slack\.com|t\.me|ble\.ir)")


class Ntfy(Webhook):
    key = "ntfy"
    name = "ntfy"
    path = re.compile(r"/[\w-]{1,64}")
    can_be_silent = True
    gone_statuses = {401: OffReason.REFUSED, 403: OffReason.REFUSED, 404: OffReason.GONE, 405: OffReason.GONE}

    def recognises(self, url: str) -> bool:
        return super().recognises(url) and not _OTHER_APPS.fullmatch(urlsplit(url).hostname or "")

    def request(self, channel: Channel, message: Message) -> Request:
        # As JSON to the server's root, since a header could not carry a Persian title.
        address = urlsplit(channel.address)
        body = {
            "topic": address.path.strip("/"),
            "title": clipped(message.heading, 500),
            "message": clipped("\n".join(message.lines) or message.title, MOST_BYTES),
            "click": message.link,
            "priority": NO_SOUND if message.silent else USUAL_PRIORITY,
        }
        return Request.of_json(address._replace(path="/").geturl(), body)

    def check(self, answer: Answer) -> None:
        if answer.json.get("code") == RESERVED_TOPIC:
            raise Gone(OffReason.REFUSED)
        super().check(answer)

    def gap(self, channel: Channel) -> timedelta:
        return timedelta()
