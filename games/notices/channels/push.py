"""Web Push (RFC 8030), encrypted for the browser (RFC 8291) and signed with the site's own key (RFC 8292).

`cryptography` is imported only where it is used, so the web processes never load it.
"""

import hashlib
import time
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import msgspec
from django.apps import apps as installed_apps
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from games.models import Channel, ServiceState
from games.notices.channels.contract import (
    ChannelMessage,
    Gone,
    OffReason,
    Request,
    Response,
    Service,
    TryLater,
    clipped,
)

MOST_BYTES = 3993
KEY_BYTES = {"p256dh": 65, "auth": 16}
SIGNATURE_LASTS = timedelta(hours=12)
WRONG_KEY = "A push service refuses the site's key or its contact address."


class Push(Service):
    key = "push"
    name = _("Browser notifications")

    def request(self, channel: Channel, message: ChannelMessage) -> Request:
        headers = {
            "Content-Type": "application/octet-stream",
            "Content-Encoding": "aes128gcm",
            "TTL": str(message.seconds_to_live),
            "Urgency": "high",
            # The push service keeps only the newest of a topic for a device that is off.
            "Topic": hashlib.sha256(message.path.encode()).hexdigest()[:32],
            **signature(channel.address),
        }
        return Request(channel.address, _encrypted(_payload(message), channel.keys), headers)

    def why_gone(self, response: Response) -> OffReason | None:
        """Push services share no format for an error, but none answers with a web page."""
        return OffReason.GONE if response.status in (404, 410) and not response.body.lstrip().startswith(b"<") else None

    def check(self, response: Response) -> None:
        if response.status in (401, 403):
            raise TryLater(WRONG_KEY, is_ours=True)
        super().check(response)

    def gap(self, channel: Channel) -> timedelta:
        return timedelta()


def make_keys(apps: Any = installed_apps, **_signal: Any) -> None:
    """Give the site its key pair, unless it has one. It runs after `migrate`, and the pair is a row like any other."""
    try:
        states = apps.get_model("games", "ServiceState").objects
    except LookupError:
        return
    if states.filter(service=Push.key).exists():
        return
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    private = key.private_numbers().private_value.to_bytes(32)
    pair = {"public_name": urlsafe_base64_encode(public), "private_key": urlsafe_base64_encode(private)}
    states.get_or_create(service=Push.key, defaults=pair)


def public_key() -> str:
    return ServiceState.objects.filter(service=Push.key).values_list("public_name", flat=True).first() or ""


def contact() -> str:
    """Whom a push service can write to about this site."""
    if settings.CONTACT_ADDRESS:
        return f"mailto:{settings.CONTACT_ADDRESS}"
    return f"https://{urlsplit(settings.SITE_URL).hostname}"


def signature(endpoint: str) -> dict[str, str]:
    from py_vapid import Vapid02

    signer = Vapid02.from_raw(ServiceState.objects.get(service=Push.key).private_key.encode())
    signer.conf["no-strict"] = True  # Its own check refuses an audience with a port.
    to, expires = urlsplit(endpoint), int(time.time() + SIGNATURE_LASTS.total_seconds())
    return dict(signer.sign({"aud": f"{to.scheme}://{to.netloc}", "sub": contact(), "exp": expires}))


def _payload(message: ChannelMessage) -> bytes:
    shown = {
        "title": clipped(message.heading, 400),
        "path": message.path,
        "waiting": message.waiting,
        "language": message.language,
    }
    room = MOST_BYTES - len(msgspec.json.encode(shown | {"body": ""}))
    # Halved, since JSON writes a quote or a new line in two bytes.
    return msgspec.json.encode(shown | {"body": clipped("\n".join(message.lines), room // 2)})


def _encrypted(payload: bytes, keys: dict[str, str]) -> bytes:
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    browser, secret = urlsafe_base64_decode(keys["p256dh"]), urlsafe_base64_decode(keys["auth"])
    once = ec.generate_private_key(ec.SECP256R1())
    try:
        return bytes(http_ece.encrypt(payload, private_key=once, dh=browser, auth_secret=secret))
    except ValueError:  # The subscription's key is no point on the curve.
        raise Gone(OffReason.GONE) from None
