from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from django.db import transaction

from tests.guards.world import World


@pytest.fixture
def world(db, time_machine, settings):
    settings.RATE_LIMITS_ON = False
    time_machine.move_to(datetime(2027, 3, 1, 9, tzinfo=UTC), tick=True)
    made = World()
    made.time_machine = time_machine
    return made


@pytest.fixture
def undone():
    """A context after which the database is as it was."""

    @contextmanager
    def context():
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    return context
