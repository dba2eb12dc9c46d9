"""Telling players about a season. `games.notices.league` puts it into words."""

from collections.abc import Iterable
from enum import StrEnum

from django.dispatch import Signal
from django.utils import timezone

from games.models import Notice, Season
from jaliz_site import queues

season_moved_on = Signal()
"""Sent with `season` and `details`, in the transaction, for news that the whole club may hear."""


class News(StrEnum):
    ANNOUNCED = "announced"
    CANNOT_START = "cannot_start"
    STARTED = "started"
    ROUND = "round"  # round
    BYE = "bye"  # round
    FINAL = "final"
    FINISHED = "finished"  # place
    CANCELLED = "cancelled"


def tell(user_ids: Iterable[int], season: Season, news: News, **details: int) -> None:
    Notice.objects.bulk_create(notice(user_id, season, news, **details) for user_id in user_ids)
    queues.enqueue_debounced("games.notices.tasks.dispatch")


def publish(season: Season, news: News, **details: int) -> None:
    season_moved_on.send(Season, season=season, details={"news": news, "season": season.pk, **details})


def notice(user_id: int, season: Season, news: News, **details: int) -> Notice:
    said = {"news": news, "season": season.pk, **details}
    return Notice(user_id=user_id, kind=Notice.Kind.LEAGUE, details=said, due_at=timezone.now())
