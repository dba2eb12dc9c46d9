from datetime import UTC, datetime
from functools import partial

import pytest

from tests import tables

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)


@pytest.fixture
def wait(db, time_machine):
    """Stops the clock at noon on a Monday. `wait(length)` lets time pass with the site up."""
    time_machine.move_to(NOON, tick=False)
    return partial(tables.pass_time, time_machine)
