"""One module for each service that can carry a notice. `contract.py` is the interface that they share."""

from django.conf import settings

from games.notices.channels.bale import Bale
from games.notices.channels.contract import Service
from games.notices.channels.discord import Discord
from games.notices.channels.ntfy import Ntfy
from games.notices.channels.push import Push
from games.notices.channels.slack import Slack
from games.notices.channels.telegram import Telegram
from games.notices.channels.webhook import Webhook

SERVICES: dict[str, Service] = {each.key: each for each in (Push(), Telegram(), Bale(), Discord(), Slack(), Ntfy())}


def offered() -> list[Service]:
    """The services that the operator has set up."""
    return [service for service in SERVICES.values() if service.key in settings.CHANNELS]


def chat_bots() -> list[Telegram]:
    return [service for service in offered() if isinstance(service, Telegram)]


def webhooks() -> list[Webhook]:
    return [service for service in offered() if isinstance(service, Webhook)]
