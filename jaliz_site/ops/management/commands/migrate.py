from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction

from jaliz_site.ops import upgrades
from jaliz_site.ops.backups.format import BackupError
from jaliz_site.ops.doctor.finding import first_line


class Command(migrate.Command):
    """Django's command with a backup first, and in one transaction, so that a killed upgrade has changed nothing."""

    stealth_options = ("has_backup",)

    def handle(self, *args: Any, **options: Any) -> None:
        is_needed = upgrades.is_needed()
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        try:
            backup = upgrades.back_up_first() if is_needed and not options.get("has_backup") else None
        except BackupError as error:
            raise CommandError(f"Nothing was upgraded, since the backup failed: {error}") from None
        if backup:
            self.stdout.write(f"Upgrading. The site as it was is in {backup}")
            self.stdout.flush()
        try:
            # SQLite can stop checking foreign keys, as its schema editor needs, only outside a transaction.
            with connection.constraint_checks_disabled(), transaction.atomic():
                super().handle(*args, **options)
                upgrades.record()
        except DatabaseError as error:
            if not backup or options["traceback"]:
                raise
            raise CommandError(
                f"The upgrade failed and changed nothing: {first_line(error)}. To go back, install the earlier release."
            ) from None

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action in ("apply_success", "unapply_success") and connection.vendor == "postgresql":
            # It will not alter a table whose deferred constraints are still to be checked.
            connection.check_constraints()
        super().migration_progress_callback(action, migration, fake)
