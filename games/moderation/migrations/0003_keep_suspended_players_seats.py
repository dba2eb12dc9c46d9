"""Marks the seats that stored suspensions handed to bots, so that they go back to their players."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def keep_seats(apps: Any, schema_editor: Any) -> None:
    now, sanctions = timezone.now(), apps.get_model("moderation", "Sanction").objects
    for sanction in sanctions.filter(kind="suspension", lifted_at=None).order_by("until"):
        seats = apps.get_model("games", "Seat").objects.filter(
            pk__in=sanction.seats, user_id=sanction.player_id, control="resigned", table__status="running"
        )
        is_for_good = sanction.until.year >= 9000
        if not seats.update(kept_until=now if is_for_good else sanction.until) and sanction.until <= now:
            # Nothing is left to give back, and its player is not to be told of it so late.
            sanctions.filter(pk=sanction.pk).update(ended_at=now)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_places_and_holders"), ("moderation", "0002_sanction_ended_at")]

    operations = [migrations.RunPython(keep_seats, migrations.RunPython.noop)]
