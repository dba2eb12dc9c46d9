"""The games' part in a player's download of their data, and in their leaving."""

from typing import Any

import msgspec
from django.dispatch import receiver

from accounts import personal
from accounts.models import User
from games.models import Seat, Table
from games.notices import inbox
from games.operations import resigning
from games.ui import log


@receiver(personal.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return {
        "games": [_game(seat) for seat in user.seats.select_related("table").order_by("table_id").iterator(50)],
        "chat_messages": list(user.chat_messages.order_by("pk").values("table__code", "at", "text", "hidden")),
        "notices": [
            {"at": item.created_at, "table": item.title, "said": item.sentences}
            for item in inbox.latest(user, most=None)
        ],
        "invitations": [{"by": each.by.name, "at": each.at} for each in user.invitations.select_related("by")],
        "blocked_players": [block.user.name for block in user.blocks.select_related("user")],
        "holidays": list(user.holidays.values("start", "end", "automatic")),
    }


def _game(seat: Seat) -> dict[str, Any]:
    """Only what the seat was told: actions and states hold other players' cards."""
    table, seats = seat.table, seat.table.seats_in_order()
    reader = log.reader_at(seats, seat.number if seat.is_kept or table.is_over else None)
    return {
        "table": table.code,
        "game": table.game,
        "title": table.title,
        "status": table.status,
        "started_at": table.started_at,
        "ended_at": table.ended_at,
        "players": [each.name for each in seats],
        "my_seat": {name: getattr(seat, name) for name in ("number", "control", "rank", "score", "on_time", "late")},
        "standing_orders": msgspec.json.decode(seat.orders) if seat.orders and seat.is_kept else None,
        "log": [
            {"move": line.number, "at": line.at, "said": line.sentences, "undone": line.undone}
            for line in log.lines(table, reader, table.moves.order_by("number"))
        ],
    }


@receiver(personal.leaving)
def leave(user: User, **_: Any) -> None:
    resigning.leave_all_tables(user)
    for owned in (user.notices, user.blocks, user.holidays):
        owned.all().delete()
    if user.is_guest:
        with_others = Seat.objects.filter(table__seats__user=user, user__isnull=False).exclude(user=user)
        Table.objects.filter(seats__user=user).exclude(pk__in=with_others.values("table_id")).delete()
