"""Ratings' part in a player's download of their data, and in their leaving."""

from typing import Any

from django.dispatch import receiver

from accounts import personal
from accounts.models import User
from games.models import Rating, RatingChange, Unranked


@receiver(personal.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    changes = RatingChange.objects.filter(user=user).order_by("game", "ended_at", "table_id")
    return {
        "ratings": list(Rating.objects.filter(user=user).order_by("game").values("game", "mu", "sigma", "games")),
        "rating_history": list(changes.values("game", "table__code", "ended_at", "mu", "sigma")),
        "on_leaderboards": not Unranked.objects.filter(user=user).exists(),
        "searches_for_a_game": list(
            user.searches.order_by("pk").values(
                "game", "pace_hours", "rated", "min_reliability", "created_at", "bots_at"
            )
        ),
    }


@receiver(personal.leaving)
def leave(user: User, **_: Any) -> None:
    """Erase a player's ratings. What each game changed stays under no name, since opponents' ratings follow from it."""
    for model in (Rating, Unranked):
        model.objects.filter(user=user).delete()
    user.searches.all().delete()
