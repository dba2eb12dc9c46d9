"""The host's say over who may watch a table, and over whether newcomers and bot accounts may sit at it."""

from collections.abc import Mapping
from typing import Any

from accounts.models import User
from games.boards.codes import RefusalCode, Remark
from games.models import Seat, Table, Watchers
from games.rules.contract import Refusal
from games.tables.locking import lock_table
from games.tables.seats.seating import require_host


def choose(table: int | str, host: User, changes: Mapping[str, Any]) -> None:
    """Change some of `terms.CHANGEABLE` before the start. Whoever has sat down already keeps their seat."""
    with lock_table(table) as locked:
        require_host(locked, host)
        for term, value in changes.items():
            setattr(locked.table, term, value)
        locked.mark_changed()


def decides_watching(table: Table, seats: list[Seat], user_id: int | None) -> bool:
    """Whether this player may open a started game to friends: its host, or any player once the host has gone."""
    players = {seat.user_id for seat in seats if seat.has_player}
    return user_id in players and (table.host_id == user_id or table.host_id not in players)


def let_friends_watch(table: int | str, user: User, *, allowed: bool) -> None:
    """Open a started game to whoever has its address, or close it again. Its players are told."""
    with lock_table(table, by=user) as locked:
        locked.seat_of(user)
        if locked.table.started_at is None:
            raise Refusal(RefusalCode.NOT_RUNNING)
        if not decides_watching(locked.table, locked.seats, user.pk):
            raise Refusal(RefusalCode.NOT_HOST)
        if locked.table.watched_by == Watchers.ANYBODY:
            raise Refusal(RefusalCode.WATCHING_SETTLED)
        wanted = Watchers.LINK if allowed else Watchers.PLAYERS
        if wanted != locked.table.watched_by:
            locked.table.watchers = wanted
            locked.remark(Remark.OPENED_TO_WATCH if allowed else Remark.CLOSED_TO_WATCH, tell=True)
