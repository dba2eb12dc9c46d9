"""The only hand-written SQL in play: what every move, every poll and the update after a poll must run.

The ORM takes several times longer to compose these than the database takes to run them. Everything else uses the ORM,
and tests/tables/test_sql.py checks that the two agree.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, models

from accounts.models import User
from games.models import Move, Origin, Seat, Table


def select_table_for_update(table: int | str) -> Table:
    """Read a table by its id or code, and lock its row. Raises `Table.DoesNotExist`."""
    # SQLite has locked the whole database by now.
    return _select_table(table, " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else "")


def select_table(table: int | str) -> Table:
    """Read a table by its id or code. Raises `Table.DoesNotExist`."""
    return _select_table(table)


def _select_table(table: int | str, lock: str = "") -> Table:
    key = "id" if isinstance(table, int) else "code"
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


def select_entries(table: Table, first: int, last: int) -> list[Move]:
    """The entries of a table's log with these numbers and those between, in order."""
    query = "SELECT * FROM games_move WHERE table_id = %s AND number BETWEEN %s AND %s ORDER BY number"
    return list(Move.objects.raw(query, [table.pk, first, last]))


def select_since_own_move(table: Table, seat: int, after: int) -> list[Move]:
    """The log's actions from the seat's last manual move onward, without undone ones or any up to number `after`."""
    standing = "FROM games_move WHERE table_id = %s AND number > %s AND NOT undone AND remark = ''"
    own = f"SELECT number {standing} AND actor = %s AND origin = %s ORDER BY number DESC LIMIT 1"
    query = (
        f"SELECT id, number, actor, origin, happenings {standing} AND number >= COALESCE(({own}), 0) ORDER BY number"
    )
    return list(Move.objects.raw(query, [table.pk, after, table.pk, after, seat, Origin.PERSON.value]))


def count_waiting(user_id: int) -> int:
    """The same as counting `Seat.objects.waiting_for`."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT COUNT(*) FROM games_seat WHERE user_id = %s AND waiting_since IS NOT NULL", [user_id])
        return int(cursor.fetchone()[0])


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
