"""What organizers do to a season: announce it, start it and call it off."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.catalog import GAMES
from games.leagues import entries, fixtures, news
from games.leagues.locking import lock_season, wake
from games.leagues.news import News
from games.models import Club, Pairing, Season
from games.rules.codec import to_json
from jaliz_site.wording import number

MOST_SEASONS = 5
"""Of one club, that are not over."""


@transaction.atomic
def announce(club: Club, organizer: User, game: str, options: Any, **terms: Any) -> Season:
    """Open a season for entries, and tell the members. `terms` are fields of `Season`. Lock the club first."""
    if club.seasons.filter(stage__in=[Season.Stage.ENTERING, Season.Stage.RUNNING]).count() >= MOST_SEASONS:
        message = _("This club has too many seasons that are not over. The limit is %(most)s.")
        raise ValidationError(message % {"most": number(MOST_SEASONS)})
    season = club.seasons.create(
        game=game,
        options=to_json(GAMES[game].rules.newest(options)),
        time_zone=organizer.zone.key,
        due_at=terms.get("starts_at"),
        **terms,
    )
    members = club.members.exclude(user=organizer).exclude(user__blocks__user=organizer)
    news.tell(members.values_list("user", flat=True), season, News.ANNOUNCED)
    news.publish(season, News.ANNOUNCED)
    return season


def correct(season: Season, **terms: Any) -> None:
    """Change a season's name, clock or date before it starts, and tell those who have entered."""
    with lock_season(season):
        if season.stage != Season.Stage.ENTERING:
            raise ValidationError(_("This season has already started or been called off."))
        if any(getattr(season, term) != value for term, value in terms.items()):
            for term, value in terms.items():
                setattr(season, term, value)
            season.due_at = season.starts_at
            season.save()
            news.tell(season.entrants.values_list("user", flat=True), season, News.CORRECTED)


def check_may_start(season: Season) -> None:
    """Refuse a number of entrants that makes a table too small for the game. A table of one is a bye."""
    count, least = entries.available(season).count(), GAMES[season.game].rules.min_seats
    figures = {"count": number(count), "least": number(least)}
    if count < least:
        raise ValidationError(_("Entrants so far: %(count)s. This game needs at least %(least)s.") % figures)
    if too_small := [size for size in fixtures.table_sizes(count, season.table_size) if 1 < size < least]:
        message = _(
            "Entrants so far: %(count)s. That would make a table of %(size)s, and this game needs at least %(least)s. "
            "Wait for another entrant, or choose larger tables."
        )
        raise ValidationError(message % {**figures, "size": number(too_small[-1])})


def start(season: Season, table_size: int | None = None) -> None:
    """Start a season, optionally with another table size. A worker then draws the rounds."""
    with lock_season(season):
        if season.stage != Season.Stage.ENTERING:
            raise ValidationError(_("This season has already started or been called off."))
        season.table_size = table_size or season.table_size
        check_may_start(season)
        season.stage, season.starts_at = Season.Stage.RUNNING, None
        news.tell_all(season, News.STARTED)
        wake(season)


def cancel(season: Season) -> None:
    """Call a season off. Its games under way go on, with no last day, so that nobody can end their own by this."""
    with lock_season(season):
        if season.is_over:
            return
        Pairing.objects.filter(round__season=season, outcome=Pairing.Outcome.WAITING).delete()
        season.stage, season.plan, season.starts_at, season.due_at = Season.Stage.CANCELLED, [], None, None
        season.save()
        news.tell_all(season, News.CANCELLED)
