"""Sends one message over SMTP, and classifies a failure as a bad recipient address or as one to retry."""

import re
import smtplib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core import mail

from accounts import text
from accounts.mail.message import Email

# RFC 5321 gives a server ten minutes to answer the final dot. Giving up sooner sends the mail twice.
ANSWER_SECONDS = 600

# A server that hangs would cost every waiting mail the whole timeout, so after one it is left alone for a while.
REST_SECONDS = 60
_resting_until = 0.0

_STATUS = re.compile(r"\b5\.\d{1,3}\.\d{1,3}\b")
# RFC 3463: no such mailbox or domain, bad syntax, moved, disabled; RFC 7505: takes no mail.
_BAD_ADDRESS_STATUSES = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"}
# These say no more than "refused", so the words decide.
_VAGUE_STATUSES = {"5.0.0", "5.1.0", "5.5.0", "5.4.1"}
_BAD_ADDRESS_WORDS = re.compile(
    r"(no such|unknown|invalid|nonexistent|bad) (local )?(user|recipient|mailbox)"
    r"|(user|recipient|mailbox)( name| address)? (is |was )?(unknown|not found|does not exist|doesn't exist)"
    r"|unroute?able address"
    # Microsoft's way to say that there is no such user.
    r"|5\.4\.1[ :]+recipient address rejected",
    re.IGNORECASE,
)
_ABOUT_THE_SITE = re.compile(
    r"sender|sending|relay|\bauth|log ?in|spf|dkim|dmarc|block|blacklist|spam|quota|limit|suspend", re.IGNORECASE
)


class AddressRefused(Exception):
    """The recipient's address is refused for good."""


class TryLater(Exception):
    """Retry later: the SMTP server is down, busy or rejects the site. The text starts with the reply code, if any."""

    @property
    def is_reply(self) -> bool:
        return str(self)[:3].isdecimal()


def send(address: str, subject: str, plain: str, html: str, headers: dict[str, str]) -> None:
    try:
        message = Email(address, subject, plain, html, headers)
    except UnicodeError:
        raise AddressRefused("The address has no valid domain.") from None
    with connected() as backend:
        backend.send_messages([message])


@contextmanager
def connected() -> Iterator[Any]:
    """Django's mail backend, connected and logged in. Whatever goes wrong becomes AddressRefused or TryLater."""
    global _resting_until
    started = time.monotonic()
    if started < _resting_until:
        raise TryLater("The mail server did not answer a moment ago.")
    backend = mail.get_connection()
    try:
        backend.open()
        _wait_for_answers(backend, ANSWER_SECONDS)
        yield backend
    except smtplib.SMTPRecipientsRefused as error:
        code, words = next(iter(error.recipients.values()))
        reply = _reply(code, words)
        raise (AddressRefused if _blames_address(code, reply) else TryLater)(reply) from error
    except smtplib.SMTPResponseException as error:
        raise TryLater(_reply(error.smtp_code, error.smtp_error)) from error
    except OSError as error:
        if time.monotonic() - started >= settings.EMAIL_TIMEOUT:
            _resting_until = time.monotonic() + REST_SECONDS
        raise TryLater(text.clean(f"{type(error).__name__}: {error}")) from error
    finally:
        # The server has the mail or it has not; a failed goodbye changes neither.
        with suppress(OSError):
            _wait_for_answers(backend, settings.EMAIL_TIMEOUT)
            backend.close()


def _wait_for_answers(backend: Any, seconds: float) -> None:
    conversation = getattr(backend, "connection", None)
    if conversation and conversation.sock:
        conversation.sock.settimeout(seconds)


def _reply(code: int, words: bytes | str) -> str:
    return text.clean(f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}")


def _blames_address(code: int, reply: str) -> bool:
    """Whether an SMTP error reply means that the recipient's address is bad.

    Many servers delay rejecting a sender or a login until RCPT TO, so a bare 550 proves nothing.
    """
    words = re.sub(r"\S+@\S+|relay recipient table", "", reply)
    if code not in (501, 550, 551, 553, 554, 556) or _ABOUT_THE_SITE.search(words):
        return False
    status = _STATUS.search(words)
    if status and status[0] not in _VAGUE_STATUSES:
        return status[0] in _BAD_ADDRESS_STATUSES
    return bool(_BAD_ADDRESS_WORDS.search(words))
