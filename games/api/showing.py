"""Serializers of tables for the API. A started game is read through `TableViewer`, as its page is."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.conf import settings
from django.db.models import F, Prefetch, Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User
from games.api import errors
from games.models import Control, Seat, Status, Table
from games.tables import admission, starting
from games.tables.clocks import timing
from games.tables.locked_table import read_orders
from games.tables.viewer import TableViewer

Shown = dict[str, Any]


def find(request: HttpRequest, code: str) -> Table:
    """The table, if the site's pages would show it to this player."""
    table = Table.objects.filter(code=code).first()
    if table and ((table.public and table.status == Status.OPEN) or admission.may_see(table, request.user.pk)):
        return table
    raise errors.not_found(request)


def account(user: User) -> Shown:
    owner = None if user.deleted_at else user.bot_owner
    return {"id": user.pk, "name": user.name, "bot_owner": owner and {"id": owner.pk, "name": owner.name}}


def summaries(tables: Sequence[Table], user_id: int | None) -> list[Shown]:
    seats = Seat.objects.select_related("user__bot_owner").order_by("number")
    prefetch_related_objects(tables, Prefetch("seats", seats))
    return [summary(table, list(table.seats.all()), user_id) for table in tables]


def summary(table: Table, seats: Sequence[Seat], user_id: int | None) -> Shown:
    mine = next((seat for seat in seats if user_id and seat.user_id == user_id), None)
    next_step = mine and _next_step(table, mine)
    plain = "code game title status size public rated bot_accounts_welcome pace_hours host_id epoch last_move"
    return {name: getattr(table, name) for name in plain.split()} | {
        "url": settings.SITE_URL + table.get_absolute_url(),
        "hold": table.hold or None,
        "ending": table.ending or None,
        "seats": [_seat(table, seat) for seat in seats],
        "my_seat": mine.number if mine and (mine.has_player or table.is_over) else None,
        "waits_for_me": bool(next_step),
        "next_step": next_step,
        "roll_call": table.roll_call_until is not None and table.status == Status.OPEN,
    }


def awaited_seats(user: User) -> QuerySet[Seat]:
    """The user's seats that need action: an open prompt, a roll call to answer, or a return from being away."""
    is_called = Q(table__status=Status.OPEN, table__roll_call_until__isnull=False)
    has_not_confirmed = Q(confirmed_at__lt=F("table__active_at") - starting.ASK_AGAIN_AFTER)
    is_away = Q(table__status=Status.RUNNING, control=Control.AWAY)
    return user.seats.filter(Q(waiting_since__isnull=False) | (is_called & has_not_confirmed) | is_away)


def _next_step(table: Table, seat: Seat) -> str | None:
    if table.status == Status.OPEN and starting.unconfirmed(table, [seat]):
        return "confirm"
    if table.status == Status.RUNNING and seat.is_away:
        return "reclaim"
    return "move" if seat.waiting_since else None


def _seat(table: Table, seat: Seat) -> Shown:
    return {
        "number": seat.number,
        "name": seat.name,
        "player": seat.user and account(seat.user),
        "control": seat.control,
        "deadline": seat.deadline if table.pace_hours else None,
        "place": seat.place,
        "score": seat.score,
    }


def whole(request: HttpRequest, table: Table) -> Shown:
    """Serialize a table in full, with all that the requesting user's seat may see."""
    seats = list(table.seats.select_related("user__bot_owner").order_by("number"))
    shown = summary(table, seats, request.user.pk) | dict.fromkeys(["view", "prompt", "choices", "orders"])
    # The link seats whoever has it, which is more than reading.
    may_invite = table.status == Status.OPEN and getattr(vars(request)["auth"], "can_play", False)
    link = settings.SITE_URL + reverse("invitation_link", args=[table.link])
    shown["invitation_link"] = link if may_invite and table.host_id == request.user.pk else None
    shown["options"] = msgspec.to_builtins(table.read_options())
    if table.started_at is None:
        return shown
    viewer = TableViewer(request, table, seats)
    shown["view"] = msgspec.to_builtins(viewer.view)
    for prompt in viewer.prompts:
        if prompt.actor >= 0 and timing.is_timed(table, prompt):
            shown["seats"][prompt.actor]["deadline"] = seats[prompt.actor].deadline
    if viewer.may_move:
        shown["choices"] = msgspec.to_builtins(viewer.rules.choices(viewer.view))
    if viewer.seat and viewer.plays:
        shown["orders"] = _orders(table, viewer.seat)
    if asked := viewer.prompt:
        question = viewer.board.ask(asked, viewer.view, viewer.reader)
        shown["prompt"] = {"id": asked.id, "kind": asked.kind, "required": asked.required, "question": question}
    return shown


def _orders(table: Table, seat: Seat) -> Any:
    """Serialize a seat's standing orders with every field, including defaults that storage omits."""
    try:
        orders = read_orders(table, seat)
    except msgspec.DecodeError:
        return None
    return orders and msgspec.to_builtins(msgspec.structs.asdict(orders))
