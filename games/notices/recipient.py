"""The player whom a notice is for, with the table as they may see it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Seat, Table
from games.ui import boards, log
from games.ui.contract import Board, Reader
from jaliz_site import wording


class Recipient:
    def __init__(self, user: User, table: Table, seats: Sequence[Seat]) -> None:
        self.user = user
        self.table = table
        self.seats = sorted(seats, key=lambda seat: seat.number)
        self.seat = next((seat for seat in seats if seat.user_id == user.pk and seat.is_kept), None)

    @property
    def board(self) -> Board[Any]:
        return boards()[self.table.game]

    @cached_property
    def reader(self) -> Reader:
        return log.reader_at(self.seats, self.seat.number if self.seat else None)

    @property
    def title(self) -> str:
        if self.table.title:
            return _("%(game)s: %(title)s") % {"game": self.board.name, "title": wording.name(self.table.title)}
        others = [seat for seat in self.seats if seat.user_id != self.user.pk]
        names = [wording.name(seat.name) for seat in [seat for seat in others if seat.user_id] or others]
        if not names:
            return str(self.board.name)
        return _("%(game)s with %(players)s") % {"game": self.board.name, "players": wording.listed(names)}
