"""SQLite in the data folder, or PostgreSQL."""

import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

from environ import Env

from jaliz_site import environment

from .base import DATA_DIR

_EXAMPLE = "postgres://user:password@host:5432/name"


def _database() -> dict[str, Any]:
    url = environment.url("DATABASE_URL", ("postgres", "postgresql", "sqlite"), _EXAMPLE, needs_host=False)
    if url is None:
        file = DATA_DIR / "jaliz.sqlite3"
        if not file.exists():
            # It will hold every hand, and SQLite would let anybody on the machine read it.
            file.touch(mode=0o600)
        return _sqlite(str(file))
    given = Env.db_url_config(environment.text("DATABASE_URL"))
    if given["NAME"] in ("", ":memory:"):
        raise environment.BadSetting("DATABASE_URL", f"must end with the database's name, as in {_EXAMPLE}.")
    if url.scheme == "sqlite":
        return _sqlite(given["NAME"])
    _require_postgres_driver()
    options = {"connect_timeout": 5, **given.get("OPTIONS", {})}
    # The health check replaces a connection that a restart of the server broke, before a player meets it.
    kept = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    # Under PgBouncer, the next statement may reach another connection than the one that holds a cursor.
    return {**kept, "DISABLE_SERVER_SIDE_CURSORS": True, **given, "OPTIONS": options}


def _require_postgres_driver() -> None:
    try:
        import_module("psycopg")
    except ImportError:
        raise environment.BadSetting(
            "DATABASE_URL", "names PostgreSQL, whose client library is missing. On Debian, install libpq5."
        ) from None


def wal_is_safe(version: tuple[int, ...]) -> bool:
    """Older versions can lose a commit in WAL mode. See "The WAL-Reset Bug" at sqlite.org/wal.html."""
    return version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)


def _sqlite(file: str) -> dict[str, Any]:
    # Django imports `sqlite3`, which is the system's. pysqlite3 brings a recent SQLite, where it has a wheel.
    with suppress(ImportError):
        sys.modules["sqlite3"] = import_module("pysqlite3")
    journal = "WAL" if wal_is_safe(import_module("sqlite3").sqlite_version_info) else "DELETE"
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that reads and then writes fails if another wrote meanwhile; an immediate one queues.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # This and `cache_size` are for each thread's connection, and the system caches the file for them all.
            "cached_statements": 48,
            # FULL: a move that was acknowledged survives a power cut. On macOS that also takes fullfsync.
            "init_command": f"PRAGMA journal_mode={journal}; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
            "PRAGMA journal_size_limit=33554432; PRAGMA cache_size=-512",
        },
    }


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
