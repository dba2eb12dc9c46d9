"""Detects site outages from heartbeats, so that downtime is not counted against any player's clock."""

import logging
import threading
import time
from datetime import timedelta

from django.db import Error, connections, transaction
from django.db.models import F
from django.utils import timezone

from games.models import Heartbeat, SiteStop, Status, Table
from jaliz_site import disk

SHORTEST_OUTAGE = timedelta(minutes=2)
LONG_OUTAGE = timedelta(days=1)
"""Beyond this, the time does not count as a table's idleness either."""
_PULSE_SECONDS = 30

logger = logging.getLogger(__name__)


def beat(name: str) -> None:
    beaten = [Heartbeat(name=name, at=timezone.now())]
    Heartbeat.objects.bulk_create(beaten, update_conflicts=True, update_fields=["at"], unique_fields=["name"])


def site_is_up() -> bool:
    """Whether players can reach the site. The first call after a gap records that gap as an outage."""
    with transaction.atomic():
        both, _created = Heartbeat.objects.select_for_update().get_or_create(
            name=Heartbeat.BOTH, defaults={"at": timezone.now()}
        )
        now = timezone.now()
        if disk.is_full() or Heartbeat.objects.filter(name=Heartbeat.WEB, at__lt=now - SHORTEST_OUTAGE).exists():
            return False
        if now - both.at > SHORTEST_OUTAGE:
            SiteStop.objects.create(start=both.at, end=now)
            if now - both.at > LONG_OUTAGE:
                # Or a clock that jumps ahead by a year would put every game to sleep, and close those that were.
                idle = Table.objects.filter(status__in=[Status.OPEN, Status.RUNNING], active_at__lte=both.at)
                idle.update(active_at=F("active_at") + (now - both.at - SHORTEST_OUTAGE))
            logger.warning("The site was down for %s; running clocks get that time back.", now - both.at)
        both.at = now
        both.save()
    return True


def grant_time(extra: timedelta) -> None:
    """Add time to every running clock. Each table applies it lazily: in the sweep, and always before a deadline."""
    now = timezone.now()
    SiteStop.objects.create(start=now, end=now, extra=extra)


def start_web_pulse() -> None:
    """Start the heartbeat thread that shows the workers that this web process is alive, even with no visitors."""
    threading.Thread(target=_pulse, name="web-pulse", daemon=True).start()


def _pulse() -> None:
    while True:
        try:
            # While no move can be stored, the site counts as down.
            if not disk.is_full():
                beat(Heartbeat.WEB)
        except Error as error:
            logger.warning("The web pulse could not be stored (%s).", type(error).__name__)
        finally:
            connections.close_all()
        time.sleep(_PULSE_SECONDS)
