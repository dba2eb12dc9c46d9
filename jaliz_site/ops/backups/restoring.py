"""Replaces every row with a backup's in one transaction, so a running site sees the old rows or the new."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, OperationalError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from jaliz_site import environment
from jaliz_site.ops import upgrades
from jaliz_site.ops.backups.format import (
    BackupError,
    Section,
    applied_migrations,
    read_body,
    read_header,
    stored_models,
)

BATCH = 500
LOCK_PATIENCE_SECONDS = 60


def restore_backup(file: Path) -> None:
    """The backup may come from an earlier release, and from either database."""
    executor = MigrationExecutor(connection)
    header = read_header(file)
    wanted, applied = set(header.migrations), applied_migrations(executor.loader)
    if upgrades.is_later(header.release):
        raise BackupError(f"{file} is from a later release ({header.release}). Upgrade first.")
    upgrades.is_needed()  # Refuses a later release's database, some of whose tables this one would leave as they are.
    if unknown := sorted(wanted - set(executor.loader.graph.nodes)):
        raise BackupError(f"{file} is from a later release (it needs {'.'.join(unknown[0])}). Upgrade first.")
    if applied - wanted:
        with tempfile.TemporaryDirectory() as scratch:
            restore_backup(_upgraded(file, Path(scratch)))
        return
    # In the graph's own order, since naming a migration that is already applied would undo those after it.
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in whole_plan if (step[0].app_label, step[0].name) in wanted]
    executor.migrate(sorted(wanted), plan=plan)
    with transaction.atomic():
        _replace_rows(file)
    call_command("migrate", interactive=False, verbosity=0, has_backup=True)


def _upgraded(file: Path, scratch: Path) -> Path:
    """Migrate an old backup in a scratch database, since the running site's cannot be migrated backwards."""
    upgraded = scratch / "upgraded.jsonl.gz"
    apart = os.environ | {
        "JALIZ_DATA_DIR": str(scratch),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "jaliz_site.settings",
    }
    for words in (["restore", str(file.absolute())], ["backup", str(upgraded)]):
        command = [sys.executable, "-m", "jaliz_site", *words]
        done = subprocess.run(command, env=apart, cwd=environment.PACKAGE.parent, capture_output=True, text=True)
        if done.returncode:
            raise BackupError(done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: "))
    return upgraded


def _replace_rows(file: Path) -> None:
    models = stored_models()
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models.values()]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            _keep_writers_out(tables)
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
        _insert_all(read_body(file), models)
        try:
            connection.check_constraints()
        except IntegrityError:
            raise BackupError(f"{file} has rows that refer to rows that it lacks.") from None
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _keep_writers_out(tables: list[str]) -> None:
    """Lock the tables against writes. Retries with a short timeout: in a deadlock, PostgreSQL might abort a move."""
    deadline = time.monotonic() + LOCK_PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '100ms'")
                cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
                cursor.execute("SET LOCAL lock_timeout = 0")
            return
        except OperationalError:
            time.sleep(0.05)
    raise BackupError("The site is too busy to restore into. Stop it and try again.")


def _insert_all(lines: Iterable[Section | list[Any]], models: dict[str, type[Model]]) -> None:
    section, rows = Section("", []), list[list[Any]]()
    for line in lines:
        if isinstance(line, Section):
            _insert(section, rows, models)
            section, rows = line, []
            continue
        rows.append(line)
        if len(rows) == BATCH:
            _insert(section, rows, models)
            rows = []
    _insert(section, rows, models)


def _insert(section: Section, rows: list[list[Any]], models: dict[str, type[Model]]) -> None:
    """Insert rows with raw SQL, because `bulk_create` would overwrite `auto_now` fields."""
    if not rows:
        return
    model, database = models.get(section.model), connections["default"]
    fields = model._meta.local_concrete_fields if model else []
    if model is None or set(section.fields) - {field.attname for field in fields}:
        raise BackupError(f"The backup's {section.model} is not the one that its migrations describe.")
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    statement = f"INSERT INTO {database.ops.quote_name(model._meta.db_table)} ({columns}) VALUES "
    try:
        values = [_values(dict(zip(section.fields, row, strict=True)), fields, database) for row in rows]
        with database.cursor() as cursor:
            cursor.executemany(statement + f"({', '.join(['%s'] * len(fields))})", values)
    except (DataError, IntegrityError, ValidationError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise BackupError(f"A row of {section.model} does not fit this database: {reason}") from None


def _values(row: dict[str, Any], fields: Iterable[Any], database: Any) -> list[Any]:
    return [
        field.get_db_prep_save(
            field.to_python(row[field.attname]) if field.attname in row else field.get_default(), database
        )
        for field in fields
    ]
