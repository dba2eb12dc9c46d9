"""The player whom a notice is for, with the table as they may see it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.boards import boards
from games.boards.contract import Board, Reader
from games.models import Notice, Seat, Table
from games.tables import admission
from games.tables.history import log
from games.tables.seats import holders
from jaliz_site import wording


class Recipient:
    """A player and a table that they are told of. They may have left it since."""

    def __init__(self, user: User, table: Table, seats: Sequence[Seat]) -> None:
        self.user = user
        self.table = table
        self.seats = sorted(seats, key=lambda seat: seat.number)
        self.seat = next((seat for seat in seats if seat.user_id == user.pk and seat.has_player), None)

    @property
    def board(self) -> Board[Any]:
        return boards()[self.table.game]

    @cached_property
    def reader(self) -> Reader:
        return log.reader_at(self.seats, self.seat.number if self.seat else None)

    def reader_of(self, notice: Notice) -> Reader:
        """The reader of a notice, with the seats as they were held when it was made."""
        former = {each.seat: each.user_id for each in holders.former_holders(self.table, notice.move)}
        own = (seat.number for seat in self.seats if former.get(seat.number, seat.user_id) == self.user.pk)
        return log.reader_then(self.table, self.reader, notice.move)._replace(seat=next(own, None))

    @cached_property
    def address(self) -> str:
        """The table's address, or nothing if it is no longer theirs to see."""
        return self.table.get_absolute_url() if admission.may_see(self.table, self.user.pk, self.seats) else ""

    @property
    def title(self) -> str:
        if self.table.title:
            return _("%(game)s: %(title)s") % {"game": self.board.name, "title": wording.name(self.table.title)}
        others = [seat for seat in self.seats if seat.user_id != self.user.pk] if self.address else []
        names = [wording.name(seat.name) for seat in [seat for seat in others if seat.user_id] or others]
        if not names:
            return str(self.board.name)
        return _("%(game)s with %(players)s") % {"game": self.board.name, "players": wording.listed(names)}
