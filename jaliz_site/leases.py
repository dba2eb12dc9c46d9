"""Leases for background jobs: a job is a row with a due time, which a worker leases by pushing that time forward.

If the worker dies, the lease expires and the row is due again. So every step must be idempotent.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import Error, InterfaceError, OperationalError, connections
from django.db.models import F, Model, QuerySet
from django.utils import timezone

logger = logging.getLogger(__name__)

Rows = QuerySet[Any]

_due_columns: set[tuple[type[Model], str]] = set()


def bring_all_forward(by: timedelta) -> None:
    """Move every future due time earlier by `by`, after the system clock was set back."""
    for model, column in sorted(_due_columns, key=str):
        model._default_manager.filter(**{f"{column}__gt": timezone.now()}).update(**{column: F(column) - by})


@dataclass
class DueWork:
    """A job queue on a database table: its model, lease duration, and due-time, attempts and error columns."""

    name: str
    model: type[Model]
    lease: timedelta
    due_field: str = "due_at"
    attempts_field: str = "attempts"
    error_field: str | None = "last_error"

    def __post_init__(self) -> None:
        _due_columns.add((self.model, self.due_field))

    def due(self) -> Rows:
        """The rows that are due now, the longest waiting first, and then the oldest."""
        return self._matching(**{f"{self.due_field}__lte": timezone.now()}).order_by(self.due_field, "pk")

    def due_ids(self, most: int) -> list[int]:
        return list(self.due().values_list("pk", flat=True)[:most])

    def claim(self, **which: Any) -> Rows | None:
        """Atomically lease the due rows that match `which`; None if there are none.

        The queryset that it returns matches those rows only until their due time changes.
        """
        until = timezone.now() + self.lease
        # One conditional update both checks and takes, so of two workers only one succeeds.
        # The attempt is counted first, since the step may kill its worker.
        changes = {self.due_field: until, self.attempts_field: F(self.attempts_field) + 1}
        if not self.due().filter(**which).update(**changes):
            return None
        return self._matching(**which, **{self.due_field: until})

    def run(self, step: Callable[[Rows], object], **which: Any) -> bool:
        """Lease rows and pass them to `step`; False if none was due. A failure is retried when the lease expires."""
        if (leased := self.claim(**which)) is None:
            return False
        try:
            step(leased)
        except (OperationalError, InterfaceError):
            # A database that is full or away is no fault of these rows, and must not use up their attempts.
            with suppress(Error):
                counted = leased.filter(**{f"{self.attempts_field}__gt": 0})
                counted.update(**{self.attempts_field: F(self.attempts_field) - 1})
            raise
        except Exception as error:
            logger.exception("%s failed for %s.", self.name, which)
            if self.error_field:
                # Only the class is kept: an error's text might quote a hidden card.
                leased.update(**{self.error_field: f"{self.name}: {type(error).__name__}"})
        return True

    @contextmanager
    def renewing(self, rows: Rows) -> Iterator[None]:
        """Context manager that renews the lease on `rows` from a thread, for a step that may outlast it."""
        done = threading.Event()

        def renew() -> None:
            while not done.wait(self.lease.total_seconds() / 3):
                with suppress(Error):
                    still_pending = rows.filter(**{f"{self.due_field}__isnull": False})
                    still_pending.update(**{self.due_field: timezone.now() + self.lease})
                connections.close_all()

        thread = threading.Thread(target=renew, name="lease", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _matching(self, **which: Any) -> Rows:
        return self.model._default_manager.filter(**which)
