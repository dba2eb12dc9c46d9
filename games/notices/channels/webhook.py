"""What Discord, Slack and ntfy share: a player pastes an address, and others may be able to read what goes there."""

import re
from urllib.parse import urlsplit

from games.notices.channels.contract import Service


class Webhook(Service):
    """A service that is linked by its address, and told apart from the others by that address's path."""

    is_private = False
    path: re.Pattern[str]

    def recognises(self, url: str) -> bool:
        return bool(self.path.fullmatch(urlsplit(url).path))

    def label(self, url: str) -> str:
        """A masked URL for display: enough to tell two webhooks apart, without revealing the secret."""
        parts = urlsplit(url)
        secret = parts.path.rpartition("/")[2]
        return f"{(parts.hostname or '')[:50]}/…{secret[-4:] if len(secret) >= 12 else ''}"
