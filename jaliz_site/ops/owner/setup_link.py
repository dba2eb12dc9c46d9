"""The link that makes the first owner. Only whoever starts the site sees it; its hash is in the data folder."""

import hashlib
import secrets
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User
from jaliz_site import disk

LASTS = timedelta(hours=2)


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True, deleted_at=None).exists()


def make() -> str:
    """A new link, in place of any earlier one."""
    secret = secrets.token_urlsafe(24)
    disk.write_atomically(_file(), f"{_digest(secret)} {int((timezone.now() + LASTS).timestamp())}".encode())
    return str(settings.SITE_URL) + reverse("setup", args=[secret])


def is_valid(secret: str) -> bool:
    try:
        digest, expires_at = _file().read_text().split()
    except (FileNotFoundError, ValueError):
        return False
    is_current = constant_time_compare(digest, _digest(secret)) and timezone.now().timestamp() < int(expires_at)
    return is_current and is_needed()


def use() -> bool:
    """Consume the setup link by deleting its file. Of concurrent requests, only one gets True."""
    try:
        _file().unlink()
    except FileNotFoundError:
        return False
    return True


def _file() -> Path:
    return Path(settings.DATA_DIR) / "setup_link"


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
