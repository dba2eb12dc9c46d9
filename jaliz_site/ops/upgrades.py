"""Compares the database with this release. `migrate` backs up before any upgrade, and refuses to go back."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from packaging.version import Version

from jaliz_site import environment
from jaliz_site.ops.backups.writing import write_backup
from jaliz_site.ops.models import Release


def is_later(version: str) -> bool:
    return Version(version) > Version(environment.version())


def is_needed() -> bool:
    """Whether the database needs migrating: it is empty or from an earlier release. Exits if it is from a later one."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    has_releases = ("ops", "0001_initial") in loader.applied_migrations
    versions = set(Release.objects.values_list("version", flat=True)) if has_releases else set()
    later = [f"Jaliz {version}" for version in sorted(filter(is_later, versions), key=Version, reverse=True)]
    unknown = set(loader.applied_migrations) - set(loader.graph.nodes)
    later += [f"its migration {app}.{name}" for app, name in sorted(unknown)]
    if later:
        raise SystemExit(
            f"jaliz: the database has been upgraded by a later release ({later[0]}), and this is "
            f"{environment.version()}. Install that release again. Or go back: restore its `before-…` file from "
            f"{settings.DATA_DIR / 'backups'} into an empty data folder or database."
        )
    return environment.version() not in versions or bool(executor.migration_plan(loader.graph.leaf_nodes()))


def back_up_first() -> Path | None:
    """Back up before an upgrade, and return the file; None for an empty database. A same-day retry overwrites it."""
    if not MigrationExecutor(connection).loader.applied_migrations:
        return None
    file = settings.DATA_DIR / "backups" / f"before-{environment.version()}-{timezone.now():%Y%m%d}.jsonl.gz"
    with suppress(OSError):  # Writing the file then fails, and says why.
        file.parent.mkdir(exist_ok=True)
    write_backup(file)
    return file


def record() -> None:
    if Release._meta.db_table in connection.introspection.table_names():
        Release.objects.get_or_create(version=environment.version())
