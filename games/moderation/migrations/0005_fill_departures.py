"""Works out why each stored seat's player is out of the game. A suspension used to be logged as a resignation."""

from datetime import timedelta
from typing import Any

from django.db import migrations

SAME_ACTION = timedelta(minutes=1)


def fill(apps: Any, schema_editor: Any) -> None:
    seats, moves = (apps.get_model("games", name).objects for name in ("Seat", "Move"))
    notices = apps.get_model("games", "Notice").objects.filter(kind="table", details__remark="resigned")
    for sanction in apps.get_model("moderation", "Sanction").objects.filter(kind="suspension"):
        then = (sanction.at - SAME_ACTION, sanction.at + SAME_ACTION)
        for seat in seats.filter(pk__in=sanction.seats):
            moves.filter(table=seat.table_id, actor=seat.number, remark="resigned", at__range=then).update(
                remark="suspended"
            )
            for notice in notices.filter(table=seat.table_id, details__seat=seat.number, created_at__range=then):
                notice.details["remark"] = "suspended"
                notice.save(update_fields=["details"])
    departures = {"resigned": "resigned", "suspended": "suspended", "handed_to_bot": "removed"}
    for seat in list(seats.filter(control="resigned")):
        told = moves.filter(table=seat.table_id, actor=seat.number, remark__in=departures).order_by("number").last()
        seats.filter(pk=seat.pk).update(departure=departures[told.remark] if told else "resigned")


class Migration(migrations.Migration):
    dependencies = [("games", "0011_departures_and_notice_switches"), ("moderation", "0004_report_of_club")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
