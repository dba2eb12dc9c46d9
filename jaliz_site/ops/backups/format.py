"""A backup is gzipped JSON, a value a line: a `Header`, then each `Section` followed by its rows as arrays, then `End`.

Django's own serializers cut times to milliseconds, and read a whole table into memory.
"""

import gzip
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

Migration = tuple[str, str]


class BackupError(Exception):
    """Its text is the one line that the operator sees."""


class Header(msgspec.Struct, tag="jaliz backup 1"):
    made_at: datetime
    migrations: list[Migration]
    secret_key: str | None
    """The key from the data folder. One from the environment is the operator's to keep."""
    release: str = "0"
    """The latest version that has run on the database."""
    choices: dict[str, str] = {}
    """What the owner chose in the browser, from the settings file."""


class Section(msgspec.Struct, tag="section"):
    model: str
    fields: list[str]


class End(msgspec.Struct, tag="end"):
    rows: int


_line = msgspec.json.Decoder(Section | End | list[Any])


def read_header(file: Path) -> Header:
    try:
        with gzip.open(file) as lines:
            return msgspec.json.decode(lines.readline(1_000_000), type=Header)
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError):
        raise BackupError(_what_it_is_instead(file)) from None
    except OSError as error:
        raise BackupError(f"{file} cannot be read: {error.strerror}.") from None


def _what_it_is_instead(file: Path) -> str:
    with file.open("rb") as raw:
        if raw.read(100).startswith(b'{"type":"jaliz backup'):
            return (
                f"{file} is a backup that has been unzipped, as some browsers do with a download. "
                "Compress it again with gzip, and restore the result."
            )
    return f"{file} is not a Jaliz backup."


def read_body(file: Path) -> Iterator[Section | list[Any]]:
    """Yield a backup's sections and rows. Damage raises `BackupError` only at the end, so do not commit before then."""
    rows, end = 0, None
    try:
        with gzip.open(file) as lines:
            lines.readline()
            for line in map(_line.decode, lines):
                if isinstance(line, End):
                    end = line
                else:
                    rows += isinstance(line, list)
                    yield line
    except (OSError, EOFError, zlib.error, msgspec.DecodeError):
        end = None
    if end != End(rows):
        raise BackupError(f"{file} is damaged or cut short.")


def check(file: Path) -> None:
    """Read the whole file back, as a restore would."""
    read_header(file)
    width = 0
    for line in read_body(file):
        if isinstance(line, Section):
            width = len(line.fields)
        elif len(line) != width:
            raise BackupError(f"{file} is damaged or cut short.")


def applied_migrations(loader: MigrationLoader) -> set[Migration]:
    return set(loader.applied_migrations) & set(loader.graph.nodes)


def stored_models() -> dict[str, type[Model]]:
    """Every model as the database has it now, which may be a release behind the code."""
    loader = MigrationLoader(connection)
    state = loader.project_state(sorted(applied_migrations(loader)))
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models if model._meta.managed and not model._meta.proxy}
