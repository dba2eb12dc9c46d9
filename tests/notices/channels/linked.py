"""Channels of each service that lead to a server on loopback, and reading what they were sent."""

import json
import os

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

from games.models import Channel
from games.notices import routing, sender
from tests.browser.pages import plain
from tests.services.channels import TOKEN

SERVICES = ("push", "telegram", "bale", "discord", "slack", "ntfy")
SECRET = "wh-s3cret-0123456789"
PATHS = {
    "push": f"/push/{SECRET}",
    "discord": f"/api/webhooks/42/{SECRET}",
    "slack": f"/services/T1/B2/{SECRET.replace('-', '')}",
    "ntfy": f"/{SECRET}",
}

_BROWSER_KEY, _BROWSER_SECRET = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
_POINT = _BROWSER_KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
KEYS = {"p256dh": urlsafe_base64_encode(_POINT), "auth": urlsafe_base64_encode(_BROWSER_SECRET)}


def set_up(settings, server):
    settings.CHANNELS = list(SERVICES)
    settings.CHAT_BOTS = {name: {"token": TOKEN, "address": server.url} for name in ("telegram", "bale")}
    settings.WEBHOOK_HOSTS = [server.host]


def channel(server, user, service, table=None, **fields):
    address = server.url + PATHS[service] if service in PATHS else "7"
    group = Channel.group_key("table", table.pk) if table else ""
    fields = {"address": address, "keys": KEYS if service == "push" else {}, "label": "Home", **fields}
    return Channel.objects.create(user=user, service=service, group=group, **fields)


def send_all():
    while routing.route_new() or sender.due_channels(1):
        for channel_id in sender.due_channels(100):
            sender.send_due(channel_id)


def decrypted(received):
    return json.loads(http_ece.decrypt(received.body, private_key=_BROWSER_KEY, auth_secret=_BROWSER_SECRET))


def text_of(received):
    """All that a reader sees of a message, whichever service it went to."""
    said = decrypted(received) if received.path.startswith("/push/") else received.json
    parts = (said.get(name) for name in ("title", "body", "message", "content", "text", "click", "path"))
    return plain("\n".join(filter(None, parts))).replace("\u2060", "")
