"""Telling players about a season. `games.notices.league` puts it into words."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

from django.dispatch import Signal
from django.utils import timezone

from games.models import Club, Notice, Season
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
    FINISHED = "finished"  # winners (users' ids); place, for an entrant
    RESULT_CHANGED = "result_changed"  # the same
    CORRECTED = "corrected"
    REMOVED = "removed"  # club, in place of season
    CANCELLED = "cancelled"


def tell(user_ids: Iterable[int], season: Season, news: News, **details: Any) -> None:
    Notice.objects.bulk_create(notice(user_id, season, news, **details) for user_id in user_ids)
    queues.enqueue_debounced("games.notices.tasks.dispatch")


def tell_all(season: Season, news: News, places: Mapping[int, int] | None = None, **details: Any) -> None:
    """Tell the entrants who are still in, the club's organizers and its chat groups. `places` is by user."""
    entrants = season.entrants.filter(dropped_at=None).values_list("user", flat=True)
    organizers = season.club.members.filter(is_organizer=True).values_list("user", flat=True)
    own = {user_id: {"place": place} for user_id, place in (places or {}).items()}
    Notice.objects.bulk_create(
        notice(user_id, season, news, **details, **own.get(user_id, {})) for user_id in sorted({*entrants, *organizers})
    )
    publish(season, news, **details)


def tell_removed(user_id: int, club: Club) -> None:
    details = {"news": News.REMOVED, "club": club.pk}
    Notice.objects.create(user_id=user_id, kind=Notice.Kind.LEAGUE, details=details, due_at=timezone.now())


def publish(season: Season, news: News, **details: Any) -> None:
    season_moved_on.send(Season, season=season, details={"news": news, "season": season.pk, **details})


def notice(user_id: int, season: Season, news: News, **details: Any) -> Notice:
    said = {"news": news, "season": season.pk, **details}
    return Notice(user_id=user_id, kind=Notice.Kind.LEAGUE, details=said, due_at=timezone.now())
