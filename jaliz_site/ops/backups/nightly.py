"""The backup that the site takes by itself each night. No other backup is ever deleted."""

import fcntl
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from jaliz_site.ops.backups.writing import SCRATCH_PREFIX, write_backup

KEPT = 14
HOUR = 3
"""In the owner's time zone."""


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def latest(pattern: str = "*") -> datetime | None:
    """When the newest backup in the folder was written."""
    times = [file.stat().st_mtime for file in folder().glob(f"{pattern}.jsonl.gz")]
    return datetime.fromtimestamp(max(times), UTC) if times else None


def due_since() -> datetime | None:
    """The start of the last night, if the site had players then and that night has no backup yet."""
    owner = User.objects.filter(is_superuser=True).order_by("pk").first()
    now = timezone.now().astimezone(owner.zone if owner else UTC)
    night = (now - timedelta(hours=HOUR)).replace(hour=HOUR, minute=0, second=0, microsecond=0)
    is_due = not _file_of(night).exists() and User.objects.filter(date_joined__lt=night).exists()
    return night if is_due else None


def take_if_due() -> None:
    """Raises `BackupError` or `OSError`, and then deletes nothing."""
    if due_since() is None:
        return
    folder().mkdir(exist_ok=True)
    with (folder() / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if night := due_since():
            write_backup(_file_of(night))
            _prune(keep=_file_of(night))


def _file_of(night: datetime) -> Path:
    return folder() / f"nightly-{night:%Y%m%d}.jsonl.gz"


def _prune(keep: Path) -> None:
    # The new one need not sort last: the machine's clock may once have been ahead.
    others = sorted(set(folder().glob("nightly-[0-9]*.jsonl.gz")) - {keep})
    for file in others[: -(KEPT - 1)]:
        file.unlink()
    yesterday = (timezone.now() - timedelta(days=1)).timestamp()
    for left_by_a_crash in folder().glob(f"{SCRATCH_PREFIX}*"):
        if left_by_a_crash.stat().st_mtime < yesterday:
            shutil.rmtree(left_by_a_crash, ignore_errors=True)
