from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from games.tables.clocks.clock import Clock

HOUR = timedelta(hours=1)
NIGHT = (23, 0, 1, 2, 3, 4, 5, 6)


def clock(start, hours, **fields):
    return Clock(start, hours * 3600, hours * 3600, start, **fields)


def test_a_plain_clock_runs_out_after_its_allowance():
    start = datetime(2027, 1, 4, 12, tzinfo=UTC)
    assert clock(start, 24).deadline == start + 24 * HOUR
    assert clock(start, 24).reminder == start + 18 * HOUR


def test_quiet_hours_follow_a_zone_that_is_half_an_hour_off():
    tehran = ZoneInfo("Asia/Tehran")
    start = datetime(2027, 1, 4, 22, 15, tzinfo=tehran)
    assert clock(start, 1, zone="Asia/Tehran", quiet=NIGHT).deadline == datetime(2027, 1, 5, 7, 15, tzinfo=tehran)


@pytest.mark.parametrize(("month", "day"), [(3, 27), (10, 30)])
def test_a_change_of_daylight_saving_in_the_night_costs_no_waking_time(month, day):
    berlin = ZoneInfo("Europe/Berlin")
    start = datetime(2027, month, day, 22, tzinfo=berlin)
    deadline = clock(start, 3, zone="Europe/Berlin", quiet=NIGHT).deadline
    assert deadline.astimezone(berlin) == datetime(2027, month, day + 1, 9, tzinfo=berlin)


def test_a_day_is_24_real_hours_across_a_change_of_daylight_saving():
    start = datetime(2027, 3, 27, 12, tzinfo=ZoneInfo("Europe/Berlin"))
    assert clock(start, 24, zone="Europe/Berlin").deadline - start.astimezone(UTC) == 24 * HOUR


def test_a_clock_waits_for_the_end_of_a_holiday():
    start = datetime(2027, 1, 4, 12, tzinfo=UTC)
    rested = clock(start, 10).on_holiday(start + 4 * HOUR, start + 100 * HOUR)
    assert rested.deadline == start + 106 * HOUR


def test_an_outage_gives_back_only_the_time_that_was_running():
    start = datetime(2027, 1, 4, 20, tzinfo=UTC)
    before = clock(start, 10, quiet=NIGHT)
    assert before.without(start + 2 * HOUR, start + 8 * HOUR).deadline == before.deadline + HOUR


def test_settling_or_stopping_for_no_time_never_moves_a_deadline():
    rng = Random(1)
    for _ in range(300):
        start = datetime(2027, 1, 1, tzinfo=UTC) + rng.randrange(365 * 24 * 60) * timedelta(minutes=1)
        zone = rng.choice(["UTC", "Europe/Berlin", "Asia/Kathmandu", "Australia/Lord_Howe", "America/Santiago"])
        running = clock(start, rng.randint(1, 168), zone=zone, quiet=tuple(rng.sample(range(24), rng.randint(0, 10))))
        now = start + (running.deadline - start) // timedelta(minutes=1) * rng.randint(1, 9) // 10 * HOUR / 60
        assert running.settled(now).deadline == running.deadline
        assert running.stopping(now, True).stopping(now, False).deadline == running.deadline
