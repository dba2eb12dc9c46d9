"""Writes a backup from a consistent snapshot, without blocking players."""

import gzip
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone
from packaging.version import Version

from jaliz_site import environment
from jaliz_site.ops import live_settings
from jaliz_site.ops.backups.format import (
    BackupError,
    End,
    Header,
    Section,
    applied_migrations,
    check,
    read_header,
    stored_models,
)
from jaliz_site.ops.models import Release

BATCH = 500
SCRATCH_PREFIX = ".jaliz-"


def write_backup(file: Path) -> None:
    """The file appears only once it has been read back whole, and only its owner can read it."""
    if file.exists() and file.stat().st_size:
        try:
            read_header(file)
        except BackupError:
            raise BackupError(f"{file} exists and is not a backup, so it was left alone.") from None
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=SCRATCH_PREFIX) as scratch:
            draft = Path(scratch) / "draft"
            draft.touch(mode=0o600)
            with draft.open("wb") as raw:
                with gzip.GzipFile("", "wb", 4, raw) as packed, _one_instant():
                    packed.writelines(msgspec.json.encode(line) + b"\n" for line in _lines())
                raw.flush()
                os.fsync(raw.fileno())
            check(draft)
            draft.replace(file)
    except OSError as error:
        raise BackupError(f"{file} cannot be written: {error.strerror}.") from None


def _lines() -> Iterator[Any]:
    migrations = sorted(applied_migrations(MigrationLoader(connection)))
    if not migrations:
        raise BackupError("There is no site to back up here. Check JALIZ_DATA_DIR and DATABASE_URL.")
    releases = Release.objects.values_list("version", flat=True) if ("ops", "0001_initial") in migrations else []
    yield Header(
        made_at=timezone.now(),
        migrations=migrations,
        secret_key=None if environment.text("SECRET_KEY") else settings.SECRET_KEY,
        release=max(releases, key=Version, default="0"),
        choices=live_settings.stored_choices(),
    )
    rows = 0
    for label, model in sorted(stored_models().items()):
        fields = [field.attname for field in model._meta.local_concrete_fields]
        yield Section(label, fields)
        for row in _rows(model, fields):
            rows += 1
            yield row
    yield End(rows)


def _rows(model: type[Model], fields: list[str]) -> Iterator[tuple[Any, ...]]:
    """Yield a model's rows by keyset pagination. Without server-side cursors, `iterator` would fetch them all."""
    ordered = model._base_manager.order_by("pk").values_list("pk", *fields)
    batch = list(ordered[:BATCH])
    while batch:
        yield from (row[1:] for row in batch)
        batch = list(ordered.filter(pk__gt=batch[-1][0])[:BATCH])


@contextmanager
def _one_instant() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            # Not `atomic`, which here takes the write lock. A plain reader sees one snapshot and blocks nobody.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
