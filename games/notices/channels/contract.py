"""What a service is given to send, and how it reports a failure."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from django.conf import settings

from games.models import Channel

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LONGEST_LIFE = timedelta(days=3)


class ChannelMessage(msgspec.Struct, frozen=True, omit_defaults=True):
    """A notice in plain text, in its reader's language. Each service escapes it in its own way."""

    headline: str
    title: str
    lines: Sequence[str] = ()
    path: str = "/"
    """The page that it leads to. Of two pushes with one path, the newer replaces the older."""
    silent: bool = False
    seconds_to_live: int = int(LONGEST_LIFE.total_seconds())
    waiting: int = 0
    """How many games wait for the reader."""
    language: str = ""

    @property
    def heading(self) -> str:
        return f"{self.headline} · {self.title}"

    @property
    def text(self) -> str:
        return "\n".join([self.heading, *self.lines])

    @property
    def link(self) -> str:
        return settings.SITE_URL + self.path


class Request(NamedTuple):
    """One POST. Its address may hold a token, so it is never logged."""

    url: str
    body: bytes
    headers: dict[str, str]
    is_operators: bool = False
    """The URL comes from the settings and not from a player, so the SSRF checks are skipped."""

    def __repr__(self) -> str:
        return "Request(…)"

    @classmethod
    def of_json(cls, url: str, value: Any, *, is_operators: bool = False) -> "Request":
        return cls(url, msgspec.json.encode(value), {"Content-Type": "application/json"}, is_operators)


class Response(NamedTuple):
    """An HTTP response from a service."""

    status: int
    body: bytes = b""
    retry_after: str = ""

    @property
    def json(self) -> dict[str, Any]:
        try:
            return msgspec.json.decode(self.body, type=dict[str, Any])
        except (ValueError, RecursionError):
            return {}


class OffReason(StrEnum):
    """Why a channel was switched off."""

    GONE = "gone"
    REFUSED = "refused"
    REVOKED = "revoked"
    NEEDS_THREAD = "needs_thread"
    # Only stored channels have these three.
    REDIRECTS = "redirects"
    PRIVATE = "private"
    SILENT = "silent"


class Gone(Exception):
    """A permanent failure: the channel will never work again."""

    def __init__(self, reason: OffReason) -> None:
        super().__init__(reason.value)
        self.reason = reason


class TryLater(Exception):
    """A transient failure, to retry. Its text is stored and logged, so it never quotes a URL or a response."""

    def __init__(self, what: str, *, after: object = None, is_ours: bool = False) -> None:
        super().__init__(what)
        self.is_ours = is_ours
        """The service rejects the site's own token or key, which the operator must fix."""
        asked = re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", str(after))
        self.after = min(timedelta(seconds=float(asked[0])), timedelta(days=1)) if asked else None
        """The retry delay that the service asked for, capped at a day."""


class Moved(Exception):
    """The chat has a new id."""

    def __init__(self, address: str) -> None:
        super().__init__("moved")
        self.address = address


class Service(ABC):
    """Base class of a notification service: builds the request and checks the response. `sender` does the rest."""

    key: str
    name: "StrOrPromise"
    is_private = True
    """Only its owner reads a personal channel, so it may be told what their seat alone knows."""
    can_be_silent = False

    @abstractmethod
    def request(self, channel: Channel, message: ChannelMessage) -> Request: ...

    @abstractmethod
    def why_gone(self, response: Response) -> OffReason | None:
        """Why the channel is permanently gone, if the response says so.

        Trust only an error in the service's own format, about this recipient: a firewall can send any status.
        """

    def reserve(self, channel: Channel) -> None:
        """Count a message against the service's site-wide rate limit. May raise `LimitReached`."""
        return

    def check(self, response: Response) -> None:
        """Raise `Gone`, `Moved` or `TryLater` unless the response means success."""
        if reason := self.why_gone(response):
            raise Gone(reason)
        if not 200 <= response.status < 300:
            raise TryLater(f"HTTP {response.status}", after=response.retry_after)

    def gap(self, channel: Channel) -> timedelta:
        """The least time between two messages to one channel."""
        return timedelta(seconds=1)


def clipped(text: str, most: int, encoding: str = "utf-8") -> str:
    """The text, cut to at most this many bytes."""
    if len(raw := text.encode(encoding)) <= most:
        return text
    return raw[: most - len("…".encode(encoding))].decode(encoding, errors="ignore") + "…"


def unlinked(text: str) -> str:
    """Insert invisible word joiners so that chat apps do not turn the text into mentions, commands or links."""
    return re.sub(r"(?<=[@/#])(?=\S)|(?<=\w\.)(?=[^\W\d_])", "\u2060", text)
