"""What a player has been told since their own last move, for the board to show when they come back."""

from collections.abc import Sequence

from games.boards.contract import Missed
from games.models import Origin, Table
from games.tables import sql
from games.tables.history import log

MOST_ENTRIES = 120
"""More than a round at the largest table. A player who has not moved for longer sees only the latest."""


def since_own_move(table: Table, seat: int, news: Sequence[log.Line] = ()) -> Missed:
    """`news` are the table's last lines. If the player's own move is among them, the log need not be read."""
    told = [(line.number, line.by_reader, line.happenings) for line in news]
    if not any(is_own for _number, is_own, _happenings in told):
        told = [
            (entry.number, (entry.actor, entry.origin) == (seat, Origin.PERSON), log.told(table, entry, seat))
            for entry in sql.select_since_own_move(table, seat, after=table.last_move - MOST_ENTRIES)
        ]
    own = max((number for number, is_own, _happenings in told if is_own), default=0)
    return Missed(
        with_own_move=tuple(each for number, _is_own, happenings in told if number == own for each in happenings),
        since=tuple(each for number, _is_own, happenings in told if number > own for each in happenings),
        first_move=next((number for number, _is_own, _happenings in told if number >= own), 0),
    )
