from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.models import Notice
from games.notices import delivery


@pytest.fixture(autouse=True)
def _a_still_clock(db, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 9, tzinfo=UTC), tick=False)


@pytest.fixture
def post(smtp, time_machine):
    """`post(minutes=10)` lets that time pass, runs the mail worker, and gives the mail that newly arrived."""

    def deliver(to=None, **passing):
        time_machine.shift(timedelta(**passing))
        before = len(smtp.messages)
        for user_id in set(Notice.objects.filter(due_at__lte=timezone.now()).values_list("user_id", flat=True)):
            delivery.send_due(user_id)
        return [mail for mail in smtp.messages[before:] if to is None or to.email in mail.recipients]

    return deliver
