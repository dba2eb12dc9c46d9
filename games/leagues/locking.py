"""Locking a season for one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.models import Season
from jaliz_site import queues


@contextmanager
def lock_season(season: Season) -> Iterator[Season]:
    """Lock a season and read it afresh. Take it before any of its tables' locks."""
    with transaction.atomic():
        season.refresh_from_db(from_queryset=Season.objects.select_for_update(no_key=True))
        yield season


def wake(season: Season) -> None:
    """Save a locked season as due now, and enqueue its background task."""
    season.due_at = timezone.now()
    season.save()
    queues.enqueue("games.leagues.tasks.advance_season", season.pk)
