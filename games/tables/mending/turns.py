"""The turns that a game can go back to, and who has seen how many cards since."""

from typing import NamedTuple

from games.models import Table
from games.rules.codec import codec
from games.tables.history import replay
from games.tables.seats import holders

_MOST_ENTRIES = 300
"""More than one round has, at the largest table with the most haggling."""


class Turn(NamedTuple):
    move: int
    """The last entry that going back keeps."""
    seat: int
    cards_seen: tuple[int, ...]
    """By seat."""


def last_round(table: Table) -> list[Turn]:
    """The starts of the latest turns, newest first: one at most for each seat, and none before a hand-over."""
    rules = table.played.rules
    entries = list(replay.live_moves(table).reverse().only("number", "batch", "happenings", "table")[:_MOST_ENTRIES])[
        ::-1
    ]
    log = [codec(rules).happenings(entry.happenings) if entry.happenings else [] for entry in entries]
    handed_over_at = max((handover.move for handover in holders.handovers(table)), default=0)
    # A batch is one step, such as a move and the standing orders that it woke, so it is kept or undone whole.
    batch_ends = {entry.batch: index for index, entry in enumerate(entries)}
    found: list[Turn] = []
    for index, seat in reversed(rules.turn_starts(log)):
        kept = batch_ends[entries[index].batch]
        if kept == len(entries) - 1 or (found and found[-1].move == entries[kept].number):
            continue
        if entries[kept + 1].number < handed_over_at or any(turn.seat == seat for turn in found):
            break
        since = [happening for happenings in log[kept + 1 :] for happening in happenings]
        seen = tuple(rules.cards_seen(since, viewer) for viewer in range(table.size))
        found.append(Turn(entries[kept].number, seat, seen))
    return found
