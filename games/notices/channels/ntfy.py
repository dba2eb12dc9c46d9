"""A topic on an ntfy server."""

import re
from base64 import b64encode
from datetime import timedelta
from urllib.parse import urlsplit

from django.db import transaction
from django.utils.http import urlsafe_base64_encode

from accounts import limits
from games.models import Channel
from games.notices.channels.contract import ChannelMessage, OffReason, Request, Response, clipped
from games.notices.channels.webhook import Webhook

MOST_BYTES = 3000
RESERVED_TOPIC, UNAUTHORIZED, FORBIDDEN = 40010, 40101, 40301
PUBLIC_SERVER = "ntfy.sh"
USUAL_PRIORITY, NO_SOUND = 3, 2
# An invitation to one of these has the shape of a topic's address.
_OTHER_APPS = re.compile(r"(.+\.)?(discord(app)?\.(com|gg)|slack\.com|t\.me|ble\.ir)")


class Ntfy(Webhook):
    key = "ntfy"
    name = "ntfy"
    path = re.compile(r"/[\w-]{1,64}")
    can_be_silent = True

    def recognises(self, url: str) -> bool:
        return super().recognises(url) and not _OTHER_APPS.fullmatch(urlsplit(url).hostname or "")

    def request(self, channel: Channel, message: ChannelMessage) -> Request:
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

    def why_gone(self, response: Response) -> OffReason | None:
        return OffReason.REFUSED if response.json.get("code") in (RESERVED_TOPIC, UNAUTHORIZED, FORBIDDEN) else None

    def reserve(self, channel: Channel) -> None:
        """The public server limits the sender's address, whatever the topic."""
        if urlsplit(channel.address).hostname == PUBLIC_SERVER:
            with transaction.atomic():
                limits.spend("ntfy", PUBLIC_SERVER)
                limits.spend("ntfy_daily", PUBLIC_SERVER)

    def gap(self, channel: Channel) -> timedelta:
        return timedelta()


def with_login(url: str, login: str) -> str:
    """A protected topic's address with ntfy's `auth` parameter, from "name:password" or an access token."""
    header = f"Basic {b64encode(login.encode()).decode()}" if ":" in login else f"Bearer {login}"
    return urlsplit(url)._replace(query=f"auth={urlsafe_base64_encode(header.encode())}").geturl()
