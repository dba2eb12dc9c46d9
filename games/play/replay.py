"""A game played again from its seed and log. No policy runs: the log holds ordinary actions."""

from collections.abc import Iterator
from typing import Any

from games.models import Move, Table
from games.rules.codec import codec, to_json


def states(table: Table, until: int | None = None) -> Iterator[tuple[Move, Any]]:
    """Each entry that made the game what it is, the deal first, with the state after it."""
    rules = table.played.rules
    entries = table.moves.filter(undone=False, remark="", number__lte=table.last_move if until is None else until)
    state = None
    for entry in entries.order_by("number"):
        if state is None:
            state = rules.start(table.read_options(), table.size, bytes.fromhex(table.seed)).state
        else:
            state = rules.apply(state, entry.actor, codec(rules).action(entry.action)).state
        yield entry, state


def state_at(table: Table, number: int | None = None) -> Any:
    """The state after an entry, or after the last; None before the deal."""
    last = None
    for _entry, state in states(table, number):
        last = state
    return last


def matches_snapshot(table: Table) -> bool:
    state = state_at(table)
    return not table.state if state is None else to_json(state) == to_json(table.read_state())
