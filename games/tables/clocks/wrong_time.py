"""Detects that the system clock was set back, and shifts stored times back so that work does not stall.

A jump forward needs nothing here: the gap is treated as an outage, and running clocks get that time back.
"""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import limits
from games.models import Heartbeat, Notice, Seat, Table
from jaliz_site import leases

TOLERANCE = timedelta(seconds=30)
"""Machines' clocks differ a little. A smaller step back delays work by no more than itself."""

logger = logging.getLogger(__name__)


def recover() -> None:
    """Shift stored times back if the system clock went back. Call it before the sweep's heartbeat is saved.

    No deadline is shortened: a table that is processed early does nothing.
    """
    from_the_future = Heartbeat.objects.filter(name=Heartbeat.SWEEP, at__gt=timezone.now() + TOLERANCE)
    if not from_the_future.exists():
        return
    with transaction.atomic():
        if (last_sweep := from_the_future.select_for_update().first()) is None:
            return
        now = timezone.now()
        lost = last_sweep.at - now
        logger.warning("This machine's clock was set back by %s, or is that far behind another worker's.", lost)
        Heartbeat.objects.filter(at__gt=now).update(at=now)
        Table.objects.filter(active_at__gt=now, due_at__isnull=False).update(due_at=now)
        Table.objects.filter(active_at__gt=now).update(active_at=now)
        leases.bring_all_forward(lost)
        # These decide how long a mail waits for more news, and for a player who has the table open.
        Notice.objects.filter(due_at__isnull=False, created_at__gt=now).update(created_at=F("created_at") - lost)
        Seat.objects.filter(present_at__gt=now).update(present_at=F("present_at") - lost)
        limits.bring_forward(lost)
