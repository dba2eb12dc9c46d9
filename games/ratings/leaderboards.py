"""The best players of a game, on the site and in a club."""

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Club, Rating, Unranked
from games.models.rating import GAMES_UNTIL_ESTABLISHED

SHOWN = 100


def of_site(game: str) -> list[Rating]:
    """The highest ratings that are no longer provisional."""
    established = _shown(game).filter(games_with_people__gte=GAMES_UNTIL_ESTABLISHED)
    return list(established.order_by("-mu", "user_id")[:SHOWN])


def has_any() -> bool:
    return Rating.objects.filter(games_with_people__gte=GAMES_UNTIL_ESTABLISHED).exists()


def of_club(club: Club, game: str) -> list[Rating]:
    """The members who have played a rated game with people, those with a provisional rating last."""
    # The ids are read first, or the database might walk the whole site's ratings in search of them.
    ratings = _shown(game).filter(user__in=list(club.members.values_list("user", flat=True)), games_with_people__gt=0)
    return sorted(ratings, key=lambda rating: (rating.is_provisional, -rating.mu, rating.user_id))


def _shown(game: str) -> QuerySet[Rating]:
    ratings = Rating.objects.filter(game=game, user__unranked=None, user__deleted_at=None).select_related("user")
    return ratings.exclude(user__suspended_until__gt=timezone.now())


def set_listed(user: User, is_listed: bool) -> None:
    if is_listed:
        Unranked.objects.filter(user=user).delete()
    else:
        Unranked.objects.get_or_create(user=user)
