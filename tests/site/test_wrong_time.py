"""A machine whose clock is set back or forward."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import tasks
from games.management import due_work
from games.models import Heartbeat, Notice, Origin, SiteStop
from games.notices import delivery
from games.tables.clocks import outages
from jaliz_site.ops.processes.workers import tasks_as_they_fall_due
from jaliz_site.scheduling import PeriodicTask
from tests import make
from tests.notices.turns import called

pytestmark = pytest.mark.django_db
HOUR, YEAR = timedelta(hours=1), timedelta(days=365)


@pytest.fixture
def set_clock(time_machine):
    """The site is running when its clock jumps, and sweeps again just after."""
    time_machine.move_to(timezone.now(), tick=False)

    def jump(by):
        outages.beat(Heartbeat.WEB)
        tasks.sweep()
        time_machine.shift(by)
        outages.beat(Heartbeat.WEB)
        tasks.sweep()
        due_work.process_all_due()

    return jump


@pytest.mark.timeout(60)
def test_the_scheduler_goes_on_after_the_clock_is_set_back(time_machine):
    entries = tasks_as_they_fall_due([PeriodicTask("sweep", 0.01), PeriodicTask("tidy", 3600)])
    assert [next(entries).seconds for _ in range(2)] == [0.01, 3600]
    time_machine.move_to(timezone.now() - HOUR)
    assert [next(entries).seconds for _ in range(3)] == [0.01] * 3


@pytest.mark.parametrize("back", [HOUR, YEAR])
def test_a_bot_and_a_mail_that_were_due_do_not_wait_for_the_clock_to_catch_up(client, set_clock, smtp, back):
    _table, user = called()
    at_a_bot = make.play_until(make.running(people=1, bots=1), lambda table: not make.waiting(table))
    set_clock(-back)
    delivery.send_due(user.pk)
    assert make.waiting(at_a_bot) and smtp.to(user.email)
    assert client.get("/healthz").json()["sweep"] == {"ok": True, "seconds_ago": 0}
    assert not SiteStop.objects.exists()


@pytest.mark.parametrize("jumps", [[-HOUR], [-YEAR], [YEAR], [-HOUR, HOUR], [-YEAR, YEAR], [YEAR, -YEAR]], ids=str)
def test_nobody_loses_time_and_no_deadline_is_left_in_the_far_future(set_clock, jumps):
    table = make.running(pace_hours=24)
    for by in jumps:
        set_clock(by)
    left = make.waiting(table)[0].deadline - timezone.now()
    assert 24 * HOUR <= left <= 25 * HOUR
    assert not table.moves.filter(origin=Origin.DEADLINE).exists()
    assert not Notice.objects.filter(kind=Notice.Kind.REMINDER).exists()
