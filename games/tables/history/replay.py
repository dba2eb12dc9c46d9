"""Replaying a game from its seed and log. No policy runs: the log holds ordinary actions."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from django.db.models import QuerySet

from games.models import Move, Table
from games.rules.codec import codec, to_json
from games.rules.contract import Refusal
from games.tables import sql

BROKEN = (Refusal, msgspec.DecodeError)
"""What replaying raises for a log that does not fit the rules."""


def live_moves(table: Table, until: int | None = None) -> QuerySet[Move]:
    """The log entries to replay, starting with the deal: all but remarks and undone moves."""
    last = table.last_move if until is None else until
    return table.moves.filter(undone=False, remark="", number__lte=last).order_by("number")


def first_state(table: Table) -> Any:
    """The state that the table stores as its start, or else the deal from its seed."""
    rules = table.played.rules
    if table.start_state:
        return codec(rules).state(table.start_state)
    return rules.start(table.read_options(), table.size, bytes.fromhex(table.seed)).state


def states(table: Table, until: int | None = None) -> Iterator[tuple[Move, Any]]:
    """Each live move, with the state after it."""
    rules = table.played.rules
    state = None
    for entry in live_moves(table, until):
        if state is None:
            state = first_state(table)
        else:
            state = rules.apply(state, entry.actor, codec(rules).action(entry.action)).state
        yield entry, state


def state_at(table: Table, number: int | None = None) -> Any:
    """The state after an entry, or after the last; None before the deal."""
    last = None
    for _entry, state in states(table, number):
        last = state
    return last


class Replayed(NamedTuple):
    """A state that was worked out before taking the table's lock, since replaying a long game is slow."""

    epoch: int
    number: int
    state: Any


def ahead_of_lock(table: int | str, number: int) -> Replayed | None:
    """None if the log does not replay, which the caller then finds out under the lock."""
    try:
        row = sql.select_table(table)
        return Replayed(row.epoch, number, state_at(row, number)) if 0 < number <= row.last_move else None
    except (*BROKEN, Table.DoesNotExist):
        return None


def state_under_lock(table: Table, number: int, replayed: Replayed | None) -> Any:
    """Within one epoch no entry is undone, so a state that was replayed in it is still right."""
    if replayed and (replayed.epoch, replayed.number) == (table.epoch, number):
        return replayed.state
    return state_at(table, number)


def matches_snapshot(table: Table) -> bool:
    state = state_at(table)
    return not table.state if state is None else to_json(state) == to_json(table.read_state())


class Position(NamedTuple):
    """A game as it stood after one move, and the numbers of the moves that a replay can go to from there."""

    entry: Move
    state: Any
    earlier: int | None
    later: int | None
    earlier_round: int | None
    """The start of this round, or from its start that of the one before."""
    later_round: int | None
    last: int


def position_at(table: Table, number: int) -> Position:
    """The position after that move; for a remark or an undone move, after the nearest move before it."""
    rules = table.played.rules
    numbers = list(live_moves(table).values_list("number", flat=True))
    place = max(0, bisect_right(numbers, number) - 1)
    here, starts, playing = numbers[place], [], 0
    for entry, state in states(table):
        if entry.number <= here:
            found = entry, state
        if rules.round(state) != playing:
            playing = rules.round(state)
            starts.append(entry.number)
            if entry.number > here:
                break
    later = numbers[place + 1] if here < numbers[-1] else None
    return Position(
        *found,
        earlier=numbers[place - 1] if place else None,
        later=later,
        earlier_round=max((start for start in starts if start < here), default=None),
        later_round=starts[-1] if starts[-1] > here else later and numbers[-1],
        last=numbers[-1],
    )
