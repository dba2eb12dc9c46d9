"""Rolling a game back: choose a move, see the board as it was and what is lost, then give the reason."""

from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Move, Seat, Table
from games.moderation import watching
from games.moderation.actions.tables import TableAction
from games.rules.contract import TABLE, Refusal
from games.tables.history import log, replay, rollback
from games.tables.locked_table import LockedTable
from jaliz_site.integers import whole_number

POINTS_A_PAGE = 25
MOST_LINES = 40


class Point(NamedTuple):
    """A move that the game can go back to, with what a moderator needs to choose it."""

    move: int
    lines: list[log.Line]
    round: int | None
    awaited: list[str]
    undoes: int


class RollBack(TableAction):
    code, title, grave = "roll_back", _("Roll back to an earlier move"), True
    done = _("The game is back at that move.")
    explanation = _(
        "Later moves stay in the log, marked as undone, and the chat stays as it is. "
        "Whoever was to move then is asked again, with a fresh clock."
    )
    page = "admin/roll_back.html"

    move = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=10**9)
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=10**9)

    def carry_out(self) -> None:
        self._replayed = replay.ahead_of_lock(self.target.pk, self.cleaned_data["move"])
        super().carry_out()

    def at_table(self, locked: LockedTable, reason: str) -> None:
        rollback.roll_back(locked, self.cleaned_data["move"], self.cleaned_data["seen"], reason, self._replayed)
        self.entry.details["move"] = self.cleaned_data["move"]

    def context(self) -> dict[str, Any]:
        table, seats = self.target, self.target.seats_in_order()
        self.set_hidden("epoch", table.epoch)
        self.set_hidden("seen", rollback.last_move(table))
        if chosen := whole_number(self["move"].value()):
            with suppress(Refusal, msgspec.DecodeError):
                return _preview(table, seats, chosen)
        return {"no_such_move": bool(chosen), **_points(table, seats, whole_number(self.initial.get("before")))}


def _points(table: Table, seats: list[Seat], before: int | None) -> dict[str, Any]:
    """A page of the moves to go back to, newest first, each with what had just happened."""
    every = [0, *(point for point in rollback.points(table) if not before or point < before)]
    after, *points = every[-POINTS_A_PAGE - 1 :]
    moves = list(replay.live_moves(table).filter(number__gt=after, number__lte=every[-1]).order_by("number"))
    lines = watching.lines(table, seats, moves)
    states, undone = _states_at(table, points), replay.live_moves(table).filter(number__gt=every[-1]).count()
    listed = [
        Point(
            point,
            [line for line in lines if start < line.number <= point],
            table.played.rules.round(states[point]) if point in states else None,
            _awaited(table, seats, states[point]) if point in states else [],
            undone + sum(move.number > point for move in moves),
        )
        for start, point in zip([after, *points], points, strict=False)
    ]
    return {"points": listed[::-1], "earlier": points[0] if after else None}


def _states_at(table: Table, points: list[int]) -> dict[int, Any]:
    """The state after each of these moves, as far as the log replays."""
    states = {}
    with suppress(*replay.BROKEN):
        for entry, state in replay.states(table, max(points, default=0)):
            if entry.number in points:
                states[entry.number] = state
    return states


def _awaited(table: Table, seats: list[Seat], state: Any) -> list[str]:
    return [seats[prompt.actor].name for prompt in table.played.rules.waiting_for(state) if prompt.actor != TABLE]


def _preview(table: Table, seats: list[Seat], number: int) -> dict[str, Any]:
    state = rollback.state_at(table, number)
    undone = list(replay.live_moves(table).filter(number__gt=number).order_by("number"))
    return {
        "chosen": number,
        "board": watching.board_of(table, seats, state),
        "asked": _awaited(table, seats, state),
        "undone_count": len(undone),
        "lines": watching.lines(table, seats, undone[:MOST_LINES]),
        "more_undone": len(undone) > MOST_LINES,
        "revealing_count": sum(_may_show_cards(table, move) for move in undone),
    }


def _may_show_cards(table: Table, move: Move) -> bool:
    try:
        return rollback.shows_cards(table, move)
    except msgspec.DecodeError:
        return True
