"""Who held each seat when an entry of the log was made, at a table where a seat has been handed over."""

import msgspec

from games.models import Table
from games.rules.codec import to_json
from games.rules.contract import Record


class Handover(Record, frozen=True):
    """A seat changing hands, and whose it was until then."""

    move: int
    """The entry that tells of it, which is the new holder's first."""
    seat: int
    user_id: int | None
    bot_name: int
    """Names the former holder if that was a bot."""


def handovers(table: Table) -> tuple[Handover, ...]:
    """The table's hand-overs, oldest first."""
    return msgspec.json.decode(table.handovers, type=tuple[Handover, ...]) if table.handovers else ()


def record(table: Table, handover: Handover) -> None:
    table.handovers = to_json((*handovers(table), handover))


def former_holders(table: Table, move: int) -> tuple[Handover, ...]:
    """For each seat that has changed hands since that entry, the hand-over that says whose it was then."""
    return tuple({each.seat: each for each in reversed(handovers(table)) if each.move > move}.values())
