"""Checks the database and the disk."""

from collections.abc import Iterator

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.tables.clocks import outages
from jaliz_site import disk
from jaliz_site.ops.doctor.finding import Finding, first_line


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


def check_disk() -> Iterator[Finding]:
    remedy = f"Make room, for instance by moving old files out of {settings.DATA_DIR / 'backups'}."
    yield Finding("disk", f"{disk.free_bytes() // 10**6:,} MB are free.", remedy if disk.is_low() else "")
