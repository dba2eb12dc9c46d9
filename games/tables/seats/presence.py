"""Marking an absent player as back."""

from games.boards.codes import Remark
from games.models import Control, Hold, Seat
from games.tables.locked_table import LockedTable


def come_back(locked: LockedTable, seat: Seat) -> None:
    seat.misses = 0
    if seat.control == Control.AWAY:
        seat.control = Control.PERSON
        locked.remark(Remark.BACK, seat)
    if locked.table.hold == Hold.ASLEEP:
        locked.set_hold(None)
        locked.remark(Remark.RESUMED, seat)
