"""Moderation's part in a player's download of their data, and in their leaving."""

from typing import Any

from django.dispatch import receiver

from accounts import personal
from accounts.models import User
from games.moderation.models import Appeal, AuditEntry

_OF_A_CASE = ("at", "text", "outcome", "answer", "settled_at")


@receiver(personal.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    """A player's reports, sanctions and appeals. Reports about them would tell who made them, and are left out."""
    return {
        "reports": [
            {
                "ground": report.ground,
                "player": report.player and report.player.name,
                "table": report.table and report.table.code,
                "club": report.club and report.club.name,
                **{name: getattr(report, name) for name in _OF_A_CASE},
            }
            for report in user.reports.select_related("player", "table", "club").order_by("pk")
        ],
        "sanctions": list(
            user.sanctions.order_by("pk").values("kind", "reason", "at", "until", "lifted_at", "old_name")
        ),
        "appeals": list(
            Appeal.objects.filter(sanction__player=user).order_by("pk").values("sanction__kind", *_OF_A_CASE)
        ),
    }


@receiver(personal.leaving)
def leave(user: User, **_: Any) -> None:
    """Erase a leaving player's reports and sanctions. The audit log keeps what was done, but no name of theirs."""
    user.reports.all().delete()
    user.sanctions.all().delete()
    AuditEntry.objects.filter(player=user, action="rename").update(details={})
