"""The few settings that a running process reloads from the data folder, with no restart.

A restore changes the secret key. The owner's pages, and a restore, change the site's name and who may join.
"""

import os
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import Error

from jaliz_site import disk, environment

OWNERS_CHOICES = ("JALIZ_SITE_NAME", "JALIZ_SIGNUP")

_next_look = 0.0
_last_read = {name: getattr(settings, name) for name in ("SITE_NAME", "SIGNUP", "SECRET_KEY")}
_has_players = False


def stored_choices() -> dict[str, str]:
    return {name: value for name, value in environment.read_file().items() if name in OWNERS_CHOICES}


def store_choices(choices: dict[str, str]) -> None:
    global _next_look
    disk.write_atomically(environment.settings_file(), environment.with_values(choices).encode())
    _next_look = 0
    refresh()


def is_fixed(name: str) -> bool:
    """Whether the environment sets it, and so overrules the file."""
    return bool(os.environ.get(name, "").strip())


def refresh(**_signal: Any) -> None:
    """Reload the live settings before a request or task: once a second at most, unless the site awaits its owner."""
    global _next_look
    if time.monotonic() < _next_look:
        return
    _next_look = time.monotonic() + 1
    # Asked first: the owner's choices are in the file by the time that the owner is in the database.
    awaits_owner = _awaits_owner()
    environment.read_file.cache_clear()
    # A file that is half edited must not stop a running site. The next start names the fault.
    with suppress(environment.BadSetting, OSError):
        _take("SITE_NAME", environment.site_name())
        _take("SIGNUP", "closed" if awaits_owner else environment.signup())
        if not environment.text("SECRET_KEY") and (key := (settings.DATA_DIR / "secret_key").read_text().strip()):
            _take("SECRET_KEY", key)
    if awaits_owner:
        # Every process must open as soon as any one has made the owner.
        _next_look = 0


def _awaits_owner() -> bool:
    """Whether a public site has no users yet. Sign-up is then closed: anybody may find it from its certificate."""
    global _has_players
    if settings.DOMAIN and not _has_players:
        with suppress(Error):
            _has_players = get_user_model().objects.exists()
    return bool(settings.DOMAIN) and not _has_players


def _take(name: str, value: str) -> None:
    if value != _last_read[name]:
        _last_read[name] = value
        setattr(settings, name, value)
