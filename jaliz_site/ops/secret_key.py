"""Lets a running process take up the secret key that a restore has put in the data folder."""

import logging
import time
from contextlib import suppress
from typing import Any

from django.conf import settings

from jaliz_site import environment

logger = logging.getLogger(__name__)

_next_look = 0.0
_last_read = ""


def refresh(**_signal: Any) -> None:
    """Runs before each request and task, and reads the file at most once a second."""
    global _next_look, _last_read
    if time.monotonic() < _next_look or environment.text("SECRET_KEY"):
        return
    _next_look = time.monotonic() + 1
    with suppress(OSError):
        key = (settings.DATA_DIR / "secret_key").read_text().strip()
        if key and key != _last_read:
            _last_read = key
            if key != settings.SECRET_KEY:
                settings.SECRET_KEY = key
                logger.info("The secret key in the data folder has changed, and is now in use.")
