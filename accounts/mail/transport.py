"""Hands one message to the mail server, and tells a bad address from trouble on our side."""

import re
import smtplib
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import mail

from accounts import text
from accounts.models import User

# Longer than a conversation with the mail server can last, so that no second worker starts the same mail.
LEASE = timedelta(minutes=5)
_LONGEST_WAIT = timedelta(hours=1)

# A server that hangs costs each attempt its timeout, and one worker may also have to move the bots.
REST_SECONDS = 60
_resting_until = 0.0

_STATUS = re.compile(r"\b5\.\d{1,3}\.\d{1,3}\b")
# RFC 3463: no such mailbox or domain, bad syntax, moved, disabled; RFC 7505: takes no mail.
_BAD_ADDRESS = {"5.0.0", "5.1.0", "5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"}
_ABOUT_US = re.compile(r"sender|relay|authenticat|log ?in|spf|dkim|dmarc|block|blacklist|spam|quota|limit", re.I)


class AddressRefused(Exception):
    """The recipient's address is refused for good."""


class TryLater(Exception):
    """The server is away or busy, or it refuses the site itself. That is no fault of the recipient's."""


class _Message(mail.EmailMultiAlternatives):
    def message(self, **options: Any) -> Any:
        built = super().message(**options)
        # Folded at 78 columns, a link would start on a line of its own, where some mail programs do not look for it.
        built.policy = built.policy.clone(max_line_length=998)
        return built


def message_id(token: str) -> str:
    host = (urlsplit(settings.SITE_URL).hostname or "localhost").encode("idna").decode()
    return f"<{token}@[{host}]>" if ":" in host else f"<{token}@{host}>"


def back_off(attempts: int) -> timedelta:
    """How long to wait after this many failures: a minute, then twice as long each time, up to an hour."""
    return min(timedelta(minutes=2 ** min(attempts - 1, 10)), _LONGEST_WAIT)


def send(address: str, subject: str, plain: str, html: str, headers: dict[str, str]) -> None:
    global _resting_until
    started = time.monotonic()
    if started < _resting_until:
        raise TryLater("The mail server did not answer a moment ago.")
    message = _Message(text.clean(subject), plain, to=[address], headers={"Auto-Submitted": "auto-generated"} | headers)
    message.attach_alternative(html, "text/html")
    connection = mail.get_connection()
    try:
        connection.open()
        connection.send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        code, said = next(iter(error.recipients.values()))
        reply = said.decode(errors="replace")
        blame = AddressRefused if _blames_address(code, reply) else TryLater
        raise blame(text.clean(f"{code} {reply}")) from error
    except OSError as error:
        if time.monotonic() - started >= settings.EMAIL_TIMEOUT:
            _resting_until = time.monotonic() + REST_SECONDS
        raise TryLater(text.clean(f"{type(error).__name__}: {error}")) from error
    finally:
        # The server has the mail or it has not; a failed goodbye changes neither.
        with suppress(OSError):
            connection.close()


def note_refusal(user_id: int, address: str) -> None:
    User.objects.filter(pk=user_id, email=address).update(refused_address=address)


def _blames_address(code: int, reply: str) -> bool:
    """Many servers put off refusing a sender or a login until the recipient is named, so the code alone misleads."""
    if code not in (501, 550, 551, 553, 554, 556):
        return False
    status = _STATUS.search(reply)
    if status and status[0] not in _BAD_ADDRESS:
        return False
    words = re.sub(r"\S+@\S+|relay recipient table", "", reply)
    return not _ABOUT_US.search(words) and (code != 554 or status is not None)
