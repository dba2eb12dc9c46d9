"""Detecting and handling a full disk."""

import errno
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import OperationalError

FULL_BYTES = 256 * 1024
LOW_BYTES = 50 * 1024 * 1024
# PostgreSQL's disk, or a quota, cannot be measured from here. A write that it refused counts for this long.
REFUSAL_SECONDS = 15
_POSTGRES_DISK_FULL = "53100"
_refused_until = 0.0


def is_full() -> bool:
    return time.monotonic() < _refused_until or (_is_sqlite() and free_bytes() < FULL_BYTES)


def is_low() -> bool:
    return free_bytes() < LOW_BYTES


def free_bytes() -> int:
    """On the disk of the SQLite file, or else of the data folder."""
    folder = Path(str(settings.DATABASES["default"]["NAME"])).parent if _is_sqlite() else settings.DATA_DIR
    return shutil.disk_usage(folder).free


def caused(error: BaseException) -> bool:
    """Whether a full disk caused this error. If so, `is_full` remembers it."""
    global _refused_until
    cause = error.__cause__ or error
    sqlite_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    found = (
        sqlite_code == sqlite3.SQLITE_FULL
        or getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL
        or getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
    )
    # SQLite has other words for it when its index file cannot grow.
    is_measured = bool(sqlite_code) and free_bytes() < FULL_BYTES
    if found and not is_measured:
        _refused_until = time.monotonic() + REFUSAL_SECONDS
    return found or (is_measured and sqlite_code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN))


@contextmanager
def unless_full() -> Iterator[None]:
    """Context manager that ignores a disk-full error, for optional writes such as read markers, so pages still load."""
    try:
        yield
    except OperationalError as error:
        if not caused(error):
            raise


def write_atomically(file: Path, content: bytes) -> None:
    """Write a file atomically, with mode 0600. A failure leaves no partial file."""
    draft = file.with_name(f"{file.name}.part")
    try:
        draft.touch(mode=0o600)
        draft.write_bytes(content)
        draft.replace(file)
    except OSError:
        draft.unlink(missing_ok=True)
        raise


def _is_sqlite() -> bool:
    return "sqlite" in str(settings.DATABASES["default"]["ENGINE"])
