"""The awards of a finished game, worked out from the public part of its log."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from accounts.faces import Face
from games.boards import boards
from games.boards.contract import Contest, Reader
from games.models import Status, Table
from games.tables.history import log
from games.tables.seats import holders

MOST_SHARING = 2
"""An award for which more players tie is not given."""


class Award(NamedTuple):
    picture: str
    """Its path among the static files."""
    title: str
    amount: str
    names: list[str]
    faces: list[Face]


def of(table: Table, reader: Reader) -> list[Award]:
    """None goes to a seat that has changed hands, since two players earned it."""
    if table.status != Status.FINISHED:
        return []
    found, handed_over = [], {each.seat for each in holders.handovers(table)}
    for contest in _contests(table.code, table.epoch, table.last_move):
        best = max(contest.values.values(), default=0)
        seats = sorted(seat for seat, value in contest.values.items() if value == best)
        if 0 < len(seats) <= min(MOST_SHARING, len(reader.names) - 1) and not handed_over.intersection(seats):
            names, faces = [reader.names[seat] for seat in seats], [reader.face(seat) for seat in seats]
            path = f"tables/awards/{contest.picture}"
            found.append(Award(path, str(contest.title), contest.amount(best), names, faces))
    return found


@lru_cache(maxsize=256)
def _contests(code: str, epoch: int, last_move: int) -> Sequence[Contest]:
    """Cached for one state of the log, since a result is drawn again with every line of its chat."""
    table = Table.objects.listed().get(code=code)
    entries = table.moves.filter(undone=False).only("table_id", "happenings").order_by("number")
    return boards()[table.game].contests([each for entry in entries for each in log.told(table, entry, None)])
