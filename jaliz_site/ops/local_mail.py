"""Mail for a site with no SMTP server: each message is kept as a .eml file, and on a local site printed."""

import sys
import uuid
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from accounts.mail import availability
from jaliz_site import disk


class LocalMailBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = Path(settings.EMAIL_FILE_PATH)
        folder.mkdir(mode=0o700, exist_ok=True)
        for message in email_messages:
            file = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{uuid.uuid4().hex[:6]}.eml"
            disk.write_atomically(file, message.message().as_bytes())
            shown = f"Mail to {', '.join(message.recipients())}, kept in {file}\n{message.subject}\n\n{message.body}"
            if not availability.is_printed():
                shown = f"A mail was not sent, since EMAIL_URL is not set. It is kept in {file}"
            sys.stdout.write(f"\n{_printable(shown).strip()}\n{'-' * 72}\n")
            sys.stdout.flush()
        return len(email_messages)


def _printable(text: str) -> str:
    """Players wrote some of it, and a terminal obeys control characters."""
    return "".join(letter for letter in text if letter == "\n" or not (letter < " " or "\x7f" <= letter <= "\x9f"))
