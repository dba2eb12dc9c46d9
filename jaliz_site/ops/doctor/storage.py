"""Checks the database, the disk and the backups."""

from datetime import timedelta

from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.translation import gettext as _

from games.tables.clocks import outages
from jaliz_site import disk, wording
from jaliz_site.ops.backups import nightly
from jaliz_site.ops.doctor.finding import Finding, first_line

ROOMY_BYTES = 500 * 10**6
BACKUP_IS_LATE = timedelta(minutes=90)


def check_database() -> Finding:
    try:
        executor = MigrationExecutor(connection)
        if missing := executor.migration_plan(executor.loader.graph.leaf_nodes()):
            remedy = "Run `jaliz migrate`. If the site has run before, check JALIZ_DATA_DIR and DATABASE_URL first."
            return Finding("database", f"{len(missing)} migrations have not been applied.", remedy)
        with transaction.atomic():
            outages.beat("doctor")
            transaction.set_rollback(True)
    except Error as error:
        if disk.caused(error):
            return Finding("database", "Its disk is full.", "Make room. Play then goes on by itself.")
        remedy = "Start the database server, and check DATABASE_URL and its user's right to write."
        return Finding("database", f"It cannot be used: {first_line(error)}", remedy)
    return Finding("database", f"{connection.display_name} is up to date, and takes writes.")


def check_disk() -> Finding:
    free = disk.free_bytes()
    seen = _("%(megabytes)s MB are free.") % {"megabytes": wording.number(free // 10**6)}
    remedy = _("Make room, for instance by moving old backups to another machine.")
    return Finding("disk", seen, remedy if free < ROOMY_BYTES else "")


def check_backup() -> Finding:
    if latest := nightly.latest():
        seen = _("Last backup: %(time)s.") % {"time": wording.moment(latest)}
    else:
        seen = _("There is no backup yet. The site takes one each night.")
    is_late = (night := nightly.due_since()) is not None and timezone.now() - night > BACKUP_IS_LATE
    remedy = _("Last night's is missing. The site tries each hour; run `jaliz backup` to see what stops it.")
    return Finding("backup", seen, remedy if is_late else "")
