"""Fills a site with copies of one table, in SQL, since a hundred thousand would take the lobby an hour."""

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Max, Model

from accounts.models import User
from games.models import Move, Notice, Seat, Table

TABLES_A_PLAYER = 8
MOVES_A_TABLE = 10
RUNNING_FOR_EACH_OPEN = 10


def gather(model_table: Table, tables: int) -> None:
    """That many running tables, half of them public, with players, seats, logs and notices; and a few open ones."""
    seat, waiting = model_table.seats.order_by("number")[0], tables // RUNNING_FOR_EACH_OPEN
    size, total = model_table.size, tables + waiting
    players = size * (total // TABLES_A_PLAYER + 1)
    user = copy_row(User, seat.user_id, players, username="'crowd' || n", name_key="'crowd' || n", email="''")
    table = copy_row(
        Table,
        model_table.pk,
        total,
        code="'c' || n",
        link="'l' || n",
        host_id=f"{user} + n * {size} % {players}",
        public="n % 2 = 0",
        status=f"CASE WHEN n < {tables} THEN 'running' ELSE 'open' END",
        started_at=f"CASE WHEN n < {tables} THEN started_at END",
    )
    whose = f"{user} + n % {players}"
    copy_row(
        Seat,
        seat.pk,
        tables * size,
        table_id=f"{table} + n / {size}",
        number=f"n % {size}",
        user_id=whose,
        waiting_since=f"CASE WHEN n % {size} = 0 THEN waiting_since END",
    )
    copy_row(Seat, seat.pk, waiting, table_id=f"{table + tables} + n", user_id=whose, waiting_since="NULL")
    move = model_table.moves.values_list("pk", flat=True)[0]
    copy_row(
        Move, move, tables * MOVES_A_TABLE, table_id=f"{table} + n / {MOVES_A_TABLE}", number=f"n % {MOVES_A_TABLE}"
    )
    notice = model_table.notices.values_list("pk", flat=True)[0]
    copy_row(Notice, notice, tables, table_id=f"{table} + n", user_id=whose, due_at="NULL")


def copy_row(model: type[Model], pk: int | None, times: int, **changed: str) -> int:
    """Copy a row, with some columns as SQL in the copy's number `n`. Gives the first copy's id."""
    first: int = model._default_manager.aggregate(last=Max("pk"))["last"] + 1
    values = {str(field.column): f'"{field.column}"' for field in model._meta.concrete_fields}
    values |= changed | {"id": f"{first} + n"}
    name, columns = model._meta.db_table, ", ".join(f'"{column}"' for column in values)
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < {times}) "
            f"INSERT INTO {name} ({columns}) SELECT {', '.join(values.values())} FROM copies, {name} WHERE id = {pk}"
        )
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)
    return first


def settle() -> None:
    """What PostgreSQL would have done by itself while such a site grew."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
