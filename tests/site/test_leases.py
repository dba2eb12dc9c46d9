from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from games.models import RatingCursor
from jaliz_site.leases import DueWork

pytestmark = pytest.mark.django_db

WORK = DueWork("test", RatingCursor, timedelta(seconds=30))


def row(game="golf", **due_in):
    return RatingCursor.objects.create(game=game, due_at=timezone.now() + timedelta(**due_in))


def test_a_row_that_is_not_due_is_neither_listed_nor_claimed():
    later, never = row(seconds=5), RatingCursor.objects.create(game="jaliz")
    assert WORK.due_ids(9) == [] and WORK.claim(pk=later.pk) is None and WORK.claim(pk=never.pk) is None
    assert not RatingCursor.objects.filter(attempts__gt=0).exists()


def test_a_claimed_row_is_nobody_else_s_until_its_lease_runs_out(time_machine):
    due = row()
    first = WORK.claim(pk=due.pk)
    assert first.get().attempts == 1 and WORK.claim(pk=due.pk) is None
    time_machine.move_to(timezone.now() + WORK.lease + timedelta(seconds=1))
    assert WORK.claim(pk=due.pk).get().attempts == 2 and not first.exists()


def test_a_claim_takes_only_the_row_that_it_names_and_the_longest_waiting_is_listed_first():
    newer, older = row(), row("jaliz", seconds=-9)
    assert WORK.due_ids(9) == [older.pk, newer.pk]
    WORK.claim(pk=newer.pk)
    assert WORK.due_ids(9) == [older.pk]


def test_rows_that_fall_due_together_are_listed_oldest_first():
    now = timezone.now()
    RatingCursor.objects.create(pk=2, game="golf", due_at=now)
    RatingCursor.objects.create(pk=1, game="jaliz", due_at=now)
    assert WORK.due_ids(9) == [1, 2]


def test_a_failed_step_keeps_its_error_s_class_alone_and_a_database_that_is_away_costs_no_attempt():
    def fail(error):
        def step(leased):
            raise error

        return step

    WORK.run(fail(ValueError("a hidden card")), pk=row().pk)
    with pytest.raises(OperationalError):
        WORK.run(fail(OperationalError()), pk=row("jaliz").pk)
    found = RatingCursor.objects.order_by("pk").values_list("attempts", "last_error")
    assert list(found) == [(1, "test: ValueError"), (0, "")]
