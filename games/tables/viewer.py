"""The person who is looking at a table, and what they may see of it."""

import secrets
from functools import cached_property
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import User
from games.boards import boards
from games.boards.contract import Board
from games.models import Seat, Status, Table
from games.rules.contract import Prompt
from games.tables import admission, sql
from games.tables.history import log
from games.tables.summaries import SeatSummary, TableSummary


def table_or_404(code: str) -> Table:
    try:
        return sql.select_table(code)
    except Table.DoesNotExist:
        raise Http404 from None


class ViewerSummary(NamedTuple):
    """What templates know of the person who is looking."""

    user_id: int | None
    board: Board[Any]
    lowest_wins: bool
    plays: bool
    departure: str
    """Why they are no longer in the game, if they were."""
    keys_enabled: bool


class TableViewer:
    """A started table, and the seat that the visitor has at it. Raises `Http404` if the table is not theirs to see."""

    def __init__(
        self, request: HttpRequest, table: Table, seats: list[Seat] | None = None, state: Any | None = None
    ) -> None:
        self.request = request
        self.table = table
        self.seats = sql.select_seats(table) if seats is None else seats
        self.user = request.user if isinstance(request.user, User) else None
        own = next((seat for seat in self.seats if self.user and seat.user_id == self.user.pk), None)
        if table.started_at is None or not (own or admission.may_see(table, request.user.pk, self.seats)):
            raise Http404
        # Somebody who has left watches like anybody else, until the game is over.
        self.seat = own if own and (own.has_player or table.is_over) else None
        self.departure = own.departure if own else ""
        self.reads_chat = own is not None
        self.board = boards()[table.game]
        self.rules = table.played.rules
        self.reader = log.reader_at(self.seats, self.seat.number if self.seat else None)
        self.url = table.get_absolute_url()
        self._state = table.read_state() if state is None else state

    @classmethod
    def to(cls, request: HttpRequest, code: str) -> "TableViewer":
        return cls(request, table_or_404(code))

    def context(self) -> dict[str, Any]:
        """What every template about a started table is given. None of it holds a secret or leads to one."""
        user_id = self.user.pk if self.user else None
        return {
            "table": TableSummary.of(self.table),
            "seat": self.seat and SeatSummary.of(self.seat),
            "viewer": ViewerSummary(
                user_id, self.board, self.rules.lowest_wins, self.plays, self.departure, self.keys_enabled
            ),
            "url": self.url,
        }

    @cached_property
    def view(self) -> Any:
        return self.rules.view(self._state, self.reader.seat)

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        return self.rules.waiting_for(self._state) if self.table.status == Status.RUNNING else ()

    @cached_property
    def prompt(self) -> Prompt | None:
        """The visitor's own prompt, if they can answer it now."""
        return next((each for each in self.prompts if each.actor == self.reader.seat and self.may_move), None)

    @property
    def plays(self) -> bool:
        return self.seat is not None and self.table.status == Status.RUNNING

    @property
    def may_move(self) -> bool:
        return self.plays and not self.table.is_paused

    @property
    def keys_enabled(self) -> bool:
        return self.user.keys_enabled if self.user else self.request.session.get("keys_enabled", True)

    @cached_property
    def form_fields(self) -> SafeString:
        stamp = f"{self.table.epoch}.{secrets.token_hex(6)}"
        return render_to_string("tables/form_fields.html", {"csrf_token": get_token(self.request), "stamp": stamp})
