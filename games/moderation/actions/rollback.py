"""Rolling a game back: choose a move, see the board as it was and what is lost, then give the reason."""

from contextlib import suppress
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from games.history import replay
from games.models import Move, Seat, Table
from games.moderation import watching
from games.moderation.actions.tables import TableAction
from games.operations import rollback
from games.play.locked_table import LockedTable
from games.rules.contract import Refusal
from jaliz_site.integers import whole_number

POINTS_A_PAGE = 25
MOST_LINES = 40


class RollBack(TableAction):
    code, title, grave = "roll_back", _("Roll back to an earlier move"), True
    explanation = _(
        "Later moves stay in the log, marked as undone, and the chat stays as it is. "
        "Whoever was to move then is asked again, with a fresh clock."
    )
    page = "admin/roll_back.html"

    move = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=10**9)
    seen = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=10**9)

    def at_table(self, locked: LockedTable, reason: str) -> None:
        rollback.roll_back(locked, self.cleaned_data["move"], self.cleaned_data["seen"], reason)
        self.entry.details["move"] = self.cleaned_data["move"]

    def context(self) -> dict[str, Any]:
        table, seats = self.target, self.target.seats_in_order()
        self.saw("epoch", table.epoch)
        self.saw("seen", rollback.last_move(table))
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
    listed = [
        (point, [line for line in lines if start < line.number <= point])
        for start, point in zip([after, *points], points, strict=False)
    ]
    return {"points": listed[::-1], "earlier": points[0] if after else None}


def _preview(table: Table, seats: list[Seat], number: int) -> dict[str, Any]:
    state = rollback.state_at(table, number)
    undone = list(replay.live_moves(table).filter(number__gt=number).order_by("number"))
    return {
        "chosen": number,
        "board": watching.board_of(table, seats, state),
        "asked": [seats[prompt.actor].name for prompt in table.played.rules.waiting_for(state) if prompt.actor >= 0],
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
