"""Works out, for stored games, each seat's place and who held it before a hand-over."""

import json
from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import F, Max


def fill_places(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects
    placed = seats.filter(rank__isnull=False)
    placed.update(place=F("rank"))
    for table_id in set(placed.filter(control="resigned").values_list("table_id", flat=True)):
        order = {seat.pk: (seat.control == "resigned", seat.rank) for seat in placed.filter(table_id=table_id)}
        for pk, own in order.items():
            seats.filter(pk=pk).update(place=1 + sum(other < own for other in order.values()))


def fill_knockouts(apps: Any, schema_editor: Any) -> None:
    tables, seats = apps.get_model("games", "Table").objects, apps.get_model("games", "Seat").objects
    knockouts = tables.filter(game="golf", status="finished", options__contains='"knockout":true')
    for table_id in list(knockouts.values_list("pk", flat=True)):
        try:
            out_after = json.loads(tables.get(pk=table_id).state)["out_after"]
        except (ValueError, KeyError):  # A damaged game must not keep the site from starting.
            continue
        for number, out in enumerate(out_after):
            seats.filter(table_id=table_id, number=number, rank__gt=1).update(out_after=out)


def fill_handovers(apps: Any, schema_editor: Any) -> None:
    tables, moves = apps.get_model("games", "Table").objects, apps.get_model("games", "Move").objects
    handed_over = moves.filter(remark="handed_over").order_by("table_id", "number")
    for table_id, entries in groupby(list(handed_over), key=lambda entry: entry.table_id):
        table = tables.get(pk=table_id)
        bot_names = dict(table.seats.values_list("number", "bot_name"))
        handovers = [
            {
                "move": entry.number,
                "seat": entry.actor,
                "user_id": (entry.details or {}).get("was") or None,
                "bot_name": bot_names[entry.actor],
            }
            for entry in entries
        ]
        tables.filter(pk=table_id).update(handovers=json.dumps(handovers))
        for notice in table.notices.all():
            notice.move = table.moves.filter(at__lte=notice.created_at).aggregate(last=Max("number", default=0))["last"]
            notice.save(update_fields=["move"])


class Migration(migrations.Migration):
    dependencies = [("games", "0003_places_and_holders")]

    operations = [
        migrations.RunPython(fill, migrations.RunPython.noop) for fill in (fill_places, fill_knockouts, fill_handovers)
    ]
