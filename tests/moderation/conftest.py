from datetime import UTC, datetime

import pytest

from tests import moderators


@pytest.fixture(autouse=True)
def _a_clock_to_shift(db, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 9, tzinfo=UTC), tick=True)


@pytest.fixture
def mod():
    return moderators.moderator("Maryam")
