"""The only hand-written SQL in play: three statements of every move, and the poll's one.

The ORM takes several times longer to compose these than the database takes to run them. Everything else uses the ORM,
and tests/play/test_sql.py checks that the two agree.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, models

from accounts.models import User
from games.models import Seat, Table


def select_table_for_update(table: int | str) -> Table:
    """Read a table by its id or code, and lock its row. Raises `Table.DoesNotExist`."""
    key = "id" if isinstance(table, int) else "code"
    # SQLite has locked the whole database by now.
    lock = " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    for found in Table.objects.raw(f"SELECT * FROM games_table WHERE {key} = %s{lock}", [table]):
        return found
    raise Table.DoesNotExist


def select_seats(table: Table) -> list[Seat]:
    """The same as `Table.seats_in_order`."""
    seats = list(Seat.objects.raw("SELECT * FROM games_seat WHERE table_id = %s ORDER BY number", [table.pk]))
    seated = "SELECT * FROM accounts_user WHERE id IN (SELECT user_id FROM games_seat WHERE table_id = %s)"
    users = {user.pk: user for user in User.objects.raw(seated, [table.pk])}
    for seat in seats:
        seat.table, seat.user = table, users[seat.user_id] if seat.user_id else None
    return seats


def select_versions(table_ids: Sequence[int]) -> dict[int, int]:
    """The version of each of these tables that exists."""
    with connection.cursor() as cursor:
        marks = ", ".join(["%s"] * len(table_ids))
        cursor.execute(f"SELECT id, version FROM games_table WHERE id IN ({marks})", table_ids)
        return dict(cursor.fetchall())


def update_columns(changes: Sequence[tuple[models.Model, Iterable[str]]]) -> None:
    """Write the named fields of several rows of one model in one UPDATE, and leave their other columns alone.

    Part of a seat is written without the table's lock, and `bulk_update` would overwrite that in every row.
    """
    cases: dict[str, list[Any]] = defaultdict(list)
    for row, names in changes:
        for name in names:
            field: Any = row._meta.get_field(name)
            cases[field.column] += [row.pk, field.get_db_prep_save(getattr(row, name), connection)]
    if not cases:
        return
    assignments = ", ".join(
        f'"{column}" = CASE id{" WHEN %s THEN %s" * (len(pairs) // 2)} ELSE "{column}" END'
        for column, pairs in cases.items()
    )
    ids = [row.pk for row, names in changes if names]
    with connection.cursor() as cursor:
        cursor.execute(
            f'UPDATE "{changes[0][0]._meta.db_table}" SET {assignments} WHERE id IN ({", ".join(["%s"] * len(ids))})',
            [*(value for pairs in cases.values() for value in pairs), *ids],
        )
