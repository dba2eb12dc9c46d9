"""Builds a mail that any relay can carry: 7-bit throughout, with short encoded words and ASCII domains."""

import re
from email.charset import QP, Charset
from email.header import Header
from email.utils import formataddr, parseaddr
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives

from accounts import text
from jaliz_site import domains

# RFC 2047: a line that holds an encoded word has at most 76 characters, and the word at most 75.
_ENCODED_LINE = 76
_UTF8 = Charset("utf-8")
_UTF8.body_encoding = QP


class Email(EmailMultiAlternatives):
    """Plain text and HTML for one recipient. Raises UnicodeError if their domain cannot be written in ASCII."""

    encoding: Any = _UTF8

    def __init__(self, address: str, subject: str, plain: str, html: str, headers: dict[str, str]) -> None:
        self.sender_name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
        headers = {"Auto-Submitted": "auto-generated"} | headers
        super().__init__(text.clean(subject), plain, ascii_address(sender), [ascii_address(address)], headers=headers)
        self.reply_to = [ascii_address(settings.CONTACT_ADDRESS)] if settings.CONTACT_ADDRESS else []
        self.attach_alternative(html, "text/html")

    def message(self, **options: Any) -> Any:
        built = super().message(**options)
        # Folded at 78 columns, a link would start on a line of its own, where some mail programs do not look for it.
        built.policy = built.policy.clone(max_line_length=998)
        built.replace_header("Subject", _encoded("Subject", str(self.subject)))
        if self.sender_name.isascii():
            built.replace_header("From", formataddr((self.sender_name, self.from_email)))
        else:
            built.replace_header("From", f"{_encoded('From', self.sender_name)}\n <{self.from_email}>")
        return built


def _encoded(header: str, value: str) -> str:
    # A table's title that looks like an encoded word would be decoded by the reader's mail program.
    if value.isascii() and not re.search(r"=\?", value):
        return value
    return Header(value, "utf-8", _ENCODED_LINE, header).encode()


def ascii_address(address: str) -> str:
    mailbox, _, domain = address.rpartition("@")
    return f"{mailbox}@{domains.to_ascii(domain)}"


def message_id(token: str) -> str:
    host = urlsplit(settings.SITE_URL).hostname or "localhost"
    return f"<{token}@[{host}]>" if ":" in host else f"<{token}@{host}>"
