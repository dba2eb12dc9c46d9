"""Long-polls Telegram or Bale for messages to the site's bot, so that the site needs no public webhook URL."""

import logging
import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any

import msgspec
from django.db import Error, InterfaceError, OperationalError
from django.db.models import Q
from django.utils import timezone

from accounts import limits
from games.models import Channel, ServiceState
from games.notices import bot_commands, channels
from games.notices.channels.contract import Gone, Moved, Request, TryLater
from games.notices.channels.telegram import WRONG_TOKEN, Telegram
from jaliz_site import queues
from jaliz_site.leases import DueWork

WAIT_SECONDS = 20
"""The long-poll timeout."""
LEASE = timedelta(seconds=45)
RETRY_SECONDS = 10
POLLERS = DueWork("chat bots", ServiceState, LEASE, due_field="free_at")

_THIS_PROCESS = secrets.token_hex(4)

logger = logging.getLogger(__name__)


def unpolled_bots(_most: int) -> list[str]:
    polled = ServiceState.objects.filter(free_at__gt=timezone.now())
    return [bot.key for bot in channels.chat_bots() if not polled.filter(service=bot.key).exists()]


def poll_and_requeue(service: str, bot_name: str) -> None:
    """Poll once and queue the next poll. If another task holds the lease, that one carries on instead."""
    poller = Poller(next(bot for bot in channels.chat_bots() if bot.key == service), bot_name)
    rest = poller.step()
    if poller.release(after=timedelta(seconds=rest)):
        queues.enqueue("games.notices.tasks.poll_chat_bot", service, poller.bot_name, countdown=rest)


def release_all() -> None:
    """Release this process's polling leases at shutdown, so that a restart need not wait for them to expire."""
    if channels.chat_bots():
        with suppress(Error):
            ServiceState.objects.filter(poller__startswith=_THIS_PROCESS).update(poller="", free_at=timezone.now())


class Poller:
    """Polls one bot. A service allows one poll at a time, so of several processes only the lease's holder does."""

    def __init__(self, service: Telegram, bot_name: str = "") -> None:
        self.service = service
        self._id = _THIS_PROCESS + secrets.token_hex(4)
        self._row = ServiceState.objects.filter(service=service.key)
        self.bot_name = bot_name

    def step(self, wait: int = WAIT_SECONDS) -> float:
        """Poll once, if no other process does. Returns the seconds to rest before the next step."""
        if not self._hold_lease():
            return RETRY_SECONDS / 2
        try:
            self.bot_name = self.bot_name or self._learn_name()
            request = self.service.call("getUpdates", offset=self._row.get().next_update, timeout=wait)
            updates = ask(self.service, request, wait + 10)
        except TryLater as trouble:
            if self._row.exclude(problem=str(trouble)).update(problem=str(trouble)):
                logger.warning("The %s bot cannot be polled: %s", self.service.key, trouble)
            return trouble.after.total_seconds() if trouble.after else RETRY_SECONDS
        self._row.update(polled_at=timezone.now(), problem="")
        for update in updates or []:
            if not self._hold_lease():
                break
            self._handle(update)
            self._row.update(next_update=update["update_id"] + 1)
        if not updates:
            # The service has now forgotten all before the offset, and after a quiet week may count from anywhere.
            self._row.update(next_update=0)
        return 0 if updates else 1

    def release(self, after: timedelta) -> bool:
        """Returns whether it held the lease."""
        return bool(self._row.filter(poller=self._id).update(poller="", free_at=timezone.now() + after))

    def _hold_lease(self) -> bool:
        ServiceState.objects.get_or_create(service=self.service.key)
        now = timezone.now()
        return bool(
            self._row.filter(Q(poller=self._id) | Q(free_at__lte=now)).update(poller=self._id, free_at=now + LEASE)
        )

    def _learn_name(self) -> str:
        name = bot_name(self.service)
        self._row.exclude(public_name=name).update(public_name=name, next_update=0)
        return name

    def _handle(self, update: dict[str, Any]) -> None:
        try:
            incoming = msgspec.convert(update.get("message"), bot_commands.Incoming)
            if reply := bot_commands.obey(self.service.key, self.bot_name, incoming):
                limits.spend("bot_reply", f"{self.service.key}:{incoming.chat.id}")
                with suppress(TryLater):
                    ask(
                        self.service,
                        self.service.request(Channel(address=str(incoming.chat.id), keys=incoming.keys), reply),
                        5,
                    )
        except (msgspec.ValidationError, limits.LimitReached):
            pass
        except (OperationalError, InterfaceError):
            raise
        except Exception:  # One message must not keep the bot from all that follow it.
            logger.exception("The %s bot could not act on a message.", self.service.key)


def bot_name(service: Telegram) -> str:
    about = ask(service, service.call("getMe"), 10)
    if not isinstance(about, dict) or not isinstance(about.get("username"), str):
        raise TryLater("The answer is not a bot's.")
    return str(about["username"])[:100]


def ask(service: Telegram, request: Request, seconds: float) -> Any:
    """Call the chat service's bot API and return its `result`. Raises `TryLater`."""
    from games.notices.channels import transport  # A site with no bot never loads it.

    answer = transport.post(request, seconds)
    try:
        service.check(answer)
    except (Gone, Moved):
        raise TryLater(WRONG_TOKEN, is_ours=True) from None
    return answer.json.get("result")
