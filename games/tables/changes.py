"""Finding and storing what a transaction changed in a table's row and its seats."""

from collections.abc import Sequence
from typing import Any

from django.db import models

from accounts import personal
from games.boards.codes import RefusalCode
from games.models import Seat, Table
from games.rules.contract import Refusal
from games.tables import sql


class ChangeTracker:
    """Dirty tracking for a table and its seats: keeps a snapshot, so that only changed columns are written."""

    def __init__(self, table: Table, seats: Sequence[Seat]) -> None:
        self._table = table
        self._table_before = dict(vars(table))
        self._seats_before = {seat.pk: dict(vars(seat)) for seat in seats}

    def store(self, seats: Sequence[Seat]) -> None:
        """Write the table and these seats: those that are new are added, and those that are missing deleted."""
        seated_before = {before["user_id"] for before in self._seats_before.values()}
        arrivals = [seat.user_id for seat in seats if seat.user_id and seat.user_id not in seated_before]
        if arrivals and not personal.lock_existing(*arrivals):
            raise Refusal(RefusalCode.CANNOT_JOIN)
        if gone := self._seats_before.keys() - {seat.pk for seat in seats}:
            Seat.objects.filter(pk__in=gone).delete()
        sql.update_columns([(self._table, _changed_fields(self._table, self._table_before))])
        sql.update_columns([(seat, _changed_fields(seat, self._seats_before[seat.pk])) for seat in seats if seat.pk])
        if new := [seat for seat in seats if not seat.pk]:
            Seat.objects.bulk_create(new)


def _changed_fields(row: models.Model, before: dict[str, Any]) -> list[str]:
    now = vars(row)
    return [field.attname for field in row._meta.fields if now[field.attname] != before[field.attname]]
