"""A bot's short pause for the people who have the table open, so that its market does not close while they look."""

from datetime import datetime, timedelta

import msgspec
from django.utils import timezone

from games.models import Seat, Table
from games.tables.locked_table import LockedTable

PAUSE = timedelta(seconds=30)


def moves_at(locked: LockedTable, bot: Seat) -> datetime:
    """When a bot is to make its next move. It pauses only before its first answer to a prompt of its own."""
    people = [seat for seat in locked.seats if not seat.bot_plays]
    prompt = locked.prompts().get(bot.number)
    # A table's only person is waited for by the rules, with no hurry.
    if len(people) < 2 or bot.bot_actions or not (prompt and prompt.required):
        return locked.now
    if not any(seat.has_table_open and _is_owed_a_pause(locked, seat) for seat in people):
        return locked.now
    return max(locked.now, _last_moved_at(locked, bot) + PAUSE)


def seconds_left(table: Table) -> int:
    """The seconds left of a bot's pause. A lease also moves `bot_due_at` ahead; its counted attempt tells it apart."""
    if table.bot_due_at is None or table.failures:
        return 0
    return max(0, round((table.bot_due_at - timezone.now()).total_seconds()))


def _is_owed_a_pause(locked: LockedTable, seat: Seat) -> bool:
    policies = locked.game.policies
    if policies.standing_orders is None:
        return False
    try:
        return policies.pauses_for(locked.view(seat), locked.orders_of(seat))
    except msgspec.DecodeError:
        return False


def _last_moved_at(locked: LockedTable, bot: Seat) -> datetime:
    if any(entry.actor == bot.number for entry in locked.entries):
        return locked.now
    last = locked.table.moves.filter(actor=bot.number).order_by("-number").values_list("at", flat=True).first()
    return last or locked.now - PAUSE
