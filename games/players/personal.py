"""The games' part in a player's download of their data, and in their leaving."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.dispatch import receiver

from accounts import personal
from accounts.models import User
from games.learning import reviews
from games.lobby import leaving
from games.models import Review, Seat, Table, TableRequest
from games.notices import inbox
from games.players import renaming
from games.tables.history import log

BATCH = 50


@receiver(personal.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    return {
        "games": map(_game, _in_batches(user.seats.select_related("table"), "table_id")),
        "chat_messages": (
            {"table__code": message.table.code, "at": message.at, "text": message.text, "hidden": message.hidden}
            for message in _in_batches(user.chat_messages.select_related("table"), "pk")
        ),
        "notices": _notices(user),
        "invitations": [{"by": each.by.name, "at": each.at} for each in user.invitations.select_related("by")],
        "blocked_players": [block.user.name for block in user.blocks.select_related("user")],
        "holidays": list(user.holidays.values("start", "end", "automatic")),
    }


def _in_batches(rows: QuerySet[Any], key: str) -> Iterator[Any]:
    """Iterate by keyset pagination, so that no cursor or transaction stays open however slow the download is."""
    ordered = rows.order_by(key)
    batch = list(ordered[:BATCH])
    while batch:
        yield from batch
        batch = list(ordered.filter(**{f"{key}__gt": getattr(batch[-1], key)})[:BATCH])


def _notices(user: User) -> Iterator[dict[str, Any]]:
    before = None
    while page := inbox.latest(user, before):
        yield from ({"at": item.created_at, "table": item.title, "said": item.sentences} for item in page)
        before = page[-1].pk


def _orders(seat: Seat) -> Any:
    try:
        return msgspec.json.decode(seat.orders) if seat.orders and seat.has_player else None
    except msgspec.DecodeError:
        return None


def _review(seat: Seat) -> Any:
    review = reviews.of_seat(seat)
    if not (verdict := review and reviews.read(review)):
        return None
    found = [(each, -each.points) for each in verdict.faults] + [(each, each.points) for each in [verdict.best] if each]
    return [
        {"move": each.move, "points": points, "other": list(map(msgspec.json.decode, each.other))}
        for each, points in found
    ]


def _game(seat: Seat) -> dict[str, Any]:
    """Export one game with only what the seat could see: stored actions and states hold other players' cards."""
    table, seats = seat.table, seat.table.seats_in_order()
    reader = log.reader_at(seats, seat.number if seat.has_player or table.is_over else None)
    return {
        "table": table.code,
        "game": table.game,
        "title": table.title,
        "status": table.status,
        "started_at": table.started_at,
        "ended_at": table.ended_at,
        "players": [each.name for each in seats],
        "my_seat": {name: getattr(seat, name) for name in ("number", "control", "rank", "score", "on_time", "late")},
        "standing_orders": _orders(seat),
        "review": _review(seat),
        "log": [
            {"move": line.number, "at": line.at, "said": line.sentences, "undone": line.undone}
            for line in log.lines(table, reader, table.moves.order_by("number"))
        ],
    }


@receiver(personal.leaving)
def leave(user: User, **_: Any) -> None:
    renaming.forget_old_names(user)
    leaving.leave_all_tables(user)
    for owned in (user.notices, user.blocks, user.holidays):
        owned.all().delete()
    user.table_requests.filter(state=TableRequest.State.OPEN).delete()
    Review.objects.filter(seat__user=user).delete()
    if user.is_guest:
        with_others = Seat.objects.filter(table__seats__user=user, user__isnull=False).exclude(user=user)
        Table.objects.filter(seats__user=user).exclude(pk__in=with_others.values("table_id")).delete()
