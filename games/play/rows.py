"""A sitting's reads and writes, in a number of statements that does not grow with the seats or the log."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db import connection, models

from games.models import Seat, Table

Row = TypeVar("Row", bound=models.Model)


def locked_table(table: int | str) -> Table:
    locking = Table.objects.select_for_update(no_key=True)
    return locking.get(pk=table) if isinstance(table, int) else locking.get(code=table)


def seats_of(table: Table) -> list[Seat]:
    """In the order of play, each with its user."""
    seats = sorted(Seat.objects.filter(table_id=table.pk).select_related("user"), key=lambda seat: seat.number)
    for seat in seats:
        seat.table = table
    return seats


def insert(rows: Sequence[Row]) -> None:
    if rows:
        type(rows[0])._default_manager.bulk_create(rows)


def _changed(row: models.Model, before: dict[str, Any]) -> list["models.Field[Any, Any]"]:
    now = row.__dict__
    return [field for field in row._meta.concrete_fields if now[field.attname] != before[field.attname]]


class Snapshot:
    """A table and its seats as they were read. Only columns that have changed since are written."""

    def __init__(self, table: Table, seats: Sequence[Seat]) -> None:
        self._table = table
        self._table_before = dict(table.__dict__)
        self._seats_before = {seat.pk: dict(seat.__dict__) for seat in seats}

    def store_changes(self, seats: Sequence[Seat]) -> None:
        if gone := self._seats_before.keys() - {seat.pk for seat in seats}:
            Seat.objects.filter(pk__in=gone).delete()
        _update([(self._table, _changed(self._table, self._table_before))])
        _update([(seat, _changed(seat, self._seats_before[seat.pk])) for seat in seats if seat.pk])
        insert([seat for seat in seats if not seat.pk])


def _update(changes: Sequence[tuple[models.Model, list["models.Field[Any, Any]"]]]) -> None:
    """One UPDATE for rows of one model, which leaves each row's unchanged columns alone.

    That matters for a seat, part of which is written without the lock; `bulk_update` would overwrite those columns.
    """
    changes = [(row, fields) for row, fields in changes if fields]
    if not changes:
        return
    cases: dict[str, list[Any]] = {}
    for row, fields in changes:
        for field in fields:
            value = field.get_db_prep_save(getattr(row, field.attname), connection)
            cases.setdefault(str(field.column), []).extend((row.pk, value))
    columns = ", ".join(
        f'"{column}" = CASE id{" WHEN %s THEN %s" * (len(pairs) // 2)} ELSE "{column}" END'
        for column, pairs in cases.items()
    )
    ids = [row.pk for row, _fields in changes]
    with connection.cursor() as cursor:
        cursor.execute(
            f'UPDATE "{changes[0][0]._meta.db_table}" SET {columns} WHERE id IN ({", ".join(["%s"] * len(ids))})',
            [*(value for pairs in cases.values() for value in pairs), *ids],
        )
