"""Takes the win from stored games that nobody won, and has the workers rate every game by today's formula."""

import json
from typing import Any

from django.db import migrations
from django.utils import timezone


def correct(apps: Any, schema_editor: Any) -> None:
    now, due_results = timezone.now(), apps.get_model("games", "DueResult").objects
    finished = apps.get_model("games", "Table").objects.filter(status="finished")
    for table_id in list(finished.values_list("pk", flat=True)):
        table = finished.get(pk=table_id)
        seats = list(table.seats.all())
        if table.ending != "played" and (_round(table) == 1 or all(seat.rank == 1 for seat in seats)):
            finished.filter(pk=table_id).update(status="closed", result="", race="", due_at=None)
            table.seats.update(rank=None, place=None, out_after=None, score=None)
            if table.season_id:
                due_results.create(table=table, reader="leagues", due_at=now)
        elif all(_is_gone(table, seat) for seat in seats):
            table.seats.update(place=len(seats))
    apps.get_model("games", "RatingCursor").objects.update(ended_at=None, table_id=0, due_at=now)


def _round(table: Any) -> int | None:
    try:
        return int(json.loads(table.state)["round"])
    except (ValueError, KeyError, TypeError):  # A damaged state must not stop the upgrade.
        return None


def _is_gone(table: Any, seat: Any) -> bool:
    replaced = {each["seat"] for each in json.loads(table.handovers or "[]") if each["user_id"]}
    has_forfeited = (table.rated or table.season_id) and (seat.control == "away" or seat.number in replaced)
    return seat.control == "resigned" or bool(has_forfeited)


class Migration(migrations.Migration):
    dependencies = [("games", "0011_departures_and_notice_switches")]

    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
