"""A sitting's reads and writes, in a number of statements that does not grow with the seats or the log."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from accounts.models import User
from games.models import Seat, Table
from games.play.statements import columns, select


def locked_table(table: int | str) -> Table:
    # SQLite has locked the whole database by now.
    lock = " FOR NO KEY UPDATE" if connections[DEFAULT_DB_ALIAS].features.has_select_for_no_key_update else ""
    tables, key = columns(Table), "id" if isinstance(table, int) else "code"
    for values in select(f"SELECT {tables.sql} FROM games_table WHERE {key} = %s{lock}", table):
        return tables.read(values)
    raise Table.DoesNotExist


def seats_of(table: Table) -> list[Seat]:
    """In the order of play, each with its user."""
    seats, users, found = columns(Seat), columns(User), []
    joined = "games_seat LEFT JOIN accounts_user ON accounts_user.id = user_id"
    for values in select(f"SELECT {seats.sql}, {users.sql} FROM {joined} WHERE table_id = %s", table.pk):
        seat = seats.read(values[: seats.count])
        Seat.table.field.set_cached_value(seat, table)
        Seat.user.field.set_cached_value(seat, users.read(values[seats.count :]) if seat.user_id else None)
        found.append(seat)
    return sorted(found, key=lambda seat: seat.number)


def waiting_count(user_id: int) -> int:
    """How many games wait for a player."""
    [(count,)] = select("SELECT COUNT(*) FROM games_seat WHERE user_id = %s AND waiting_since IS NOT NULL", user_id)
    return int(count)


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
        if new := [seat for seat in seats if not seat.pk]:
            Seat.objects.bulk_create(new)


def _update(changes: Sequence[tuple[models.Model, list["models.Field[Any, Any]"]]]) -> None:
    """One UPDATE for rows of one model, which leaves each row's unchanged columns alone.

    That matters for a seat, part of which is written without the lock; `bulk_update` would overwrite those columns.
    """
    changes = [(row, fields) for row, fields in changes if fields]
    if not changes:
        return
    connection, cases = connections[DEFAULT_DB_ALIAS], dict[str, list[Any]]()
    for row, fields in changes:
        for field in fields:
            value = field.get_db_prep_save(getattr(row, field.attname), connection)
            cases.setdefault(str(field.column), []).extend((row.pk, value))
    settings = ", ".join(
        f'"{column}" = CASE id{" WHEN %s THEN %s" * (len(pairs) // 2)} ELSE "{column}" END'
        for column, pairs in cases.items()
    )
    ids = [row.pk for row, _fields in changes]
    with connection.cursor() as cursor:
        cursor.execute(
            f'UPDATE "{changes[0][0]._meta.db_table}" SET {settings} WHERE id IN ({", ".join(["%s"] * len(ids))})',
            [*(value for pairs in cases.values() for value in pairs), *ids],
        )
