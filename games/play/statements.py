"""SQL for the statements of every move, written once a process: the ORM takes longer to write one than to run it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

Row = TypeVar("Row", bound=models.Model)


class Columns(Generic[Row]):
    """A model's columns, for a SELECT, and the way back from their values to the model."""

    def __init__(self, model: type[Row]) -> None:
        database, fields, self.table = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields, model._meta.db_table
        self._model, self._names = model, [field.attname for field in fields]
        self.count = len(fields)
        self.sql = ", ".join(f'"{self.table}"."{field.column}"' for field in fields)
        self._converters = [
            (place, convert, column)
            for place, column in enumerate(field.get_col(self.table) for field in fields)
            for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
        ]

    def read(self, stored: Sequence[Any]) -> Row:
        values, database = list(stored), connections[DEFAULT_DB_ALIAS]
        for place, convert, column in self._converters:
            values[place] = convert(values[place], column, database)
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)


@cache
def _columns(model: type[models.Model]) -> Columns[Any]:
    return Columns(model)


def columns(model: type[Row]) -> Columns[Row]:
    return _columns(model)


def select(sql: str, *parameters: object) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)  # type: ignore[arg-type]
        found: list[tuple[Any, ...]] = cursor.fetchall()
    return found


def append(rows: Sequence[models.Model]) -> None:
    """One INSERT for rows of one model. Unlike `bulk_create`, it does not give them their ids."""
    if not rows:
        return
    database, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    names, one = ", ".join(f'"{field.column}"' for field in fields), f"({', '.join(['%s'] * len(fields))})"
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for row in rows for field in fields]
    with database.cursor() as cursor:
        cursor.execute(f'INSERT INTO "{meta.db_table}" ({names}) VALUES {", ".join([one] * len(rows))}', values)
