"""Clubs' and seasons' part in a player's download of their data, and in their leaving."""

from typing import Any

from django.dispatch import receiver

from accounts import personal
from accounts.models import User
from games.leagues import clubs
from games.models import Club


@receiver(personal.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    memberships = user.memberships.order_by("pk").values("club__name", "is_organizer", "may_be_seated", "joined_at")
    return {
        "clubs": list(memberships),
        "removed_from_clubs": list(user.club_removals.order_by("pk").values_list("club__name", flat=True)),
        "seasons": [
            {
                "club": entry.season.club.name,
                "season": entry.season.name,
                "entered_at": entry.entered_at,
                "dropped_out_at": entry.dropped_at,
                "rounds": list(
                    entry.pairings.order_by("pk").values("round__number", "table__code", "outcome", "place", "points")
                ),
            }
            for entry in user.entries.select_related("season__club").order_by("pk")
        ],
    }


@receiver(personal.leaving)
def leave(user: User, **_: Any) -> None:
    """Leave every club. Results stay in the standings under no name, as they do at the tables."""
    for club in Club.objects.filter(members__user=user).order_by("pk"):
        clubs.leave(club, user, hand_on=True)
    user.club_removals.all().delete()
