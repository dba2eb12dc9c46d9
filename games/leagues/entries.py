"""Entering a season, and dropping out."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.leagues.locking import lock_season, wake
from games.models import Entrant, Season, Status
from games.rules.contract import Refusal
from games.tables import admission
from games.tables.seats import resigning
from jaliz_site.wording import number

MOST_ENTRANTS = 200


def available(season: Season) -> QuerySet[Entrant]:
    """The entrants who can be given a table now, in the order in which they entered."""
    entrants = season.entrants.filter(dropped_at=None, user__is_active=True)
    return entrants.exclude(user__suspended_until__gt=timezone.now()).order_by("pk")


def takes_entries(season: Season) -> bool:
    """Whether the season has a round, other than its final, that has yet to be drawn."""
    return not season.is_over and season.rounds.count() < season.round_count


def check_may_enter(season: Season, user: User) -> None:
    if not admission.is_member(season.club_id, user.pk):
        raise ValidationError(_("This is for members of the club only."))
    if not takes_entries(season):
        raise ValidationError(_("Every round has been drawn, so it is too late to enter."))
    if season.rated and not user.is_full_account:
        raise ValidationError(_("Rated games are for players with a full account, which has a password."))
    others = season.entrants.exclude(user=user)
    if others.count() >= MOST_ENTRANTS:
        raise ValidationError(_("This season is full. The limit is %(most)s.") % {"most": number(MOST_ENTRANTS)})
    seated = season.tables.filter(status=Status.RUNNING, seats__user=user)
    if seated.exclude(pairings__entrant__user=user).exists():
        raise ValidationError(_("You are a substitute in this season. You can enter once that game is over."))


def enter(season: Season, user: User) -> None:
    """Enter, or come back after dropping out. A late entrant plays from the next round."""
    with lock_season(season):
        check_may_enter(season, user)
        season.entrants.update_or_create(user=user, defaults={"dropped_at": None})


def drop_out(season: Season, user: User, *, resign: bool = True) -> None:
    """Play no further round, and with `resign` give up the games under way. Points already won are kept."""
    with lock_season(season):
        if season.is_over:
            return
        entry = season.entrants.filter(user=user, dropped_at=None)
        entry.filter(pairings=None).delete()
        if entry.update(dropped_at=timezone.now()) and season.stage == Season.Stage.RUNNING:
            wake(season)  # The round may have been waiting only for their game.
        playing = season.tables.filter(status=Status.RUNNING, pairings__entrant__user=user).order_by("pk")
        for table_id in playing.values_list("pk", flat=True) if resign else ():
            with suppress(Refusal):  # They have left it already.
                resigning.resign(table_id, user)
