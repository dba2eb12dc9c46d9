"""A table's record."""

import msgspec

from games.models import Ending, Move, Table
from games.tables.history import replay
from games.tables.records.format import NAME, VERSION, WITH_START, RecordedMove


def write(table: Table) -> bytes:
    """A finished table's record, with its seed and every card. Each move has a line, to be read and compared."""
    if not (table.is_over and table.started_at):
        raise ValueError("Only a game that is over has a record.")
    head = {
        "format": NAME,
        "version": VERSION,
        "game": table.game,
        "title": table.title,
        "started_at": table.started_at,
        "ended_at": table.ended_at,
        "ending": Ending.AS_IT_STOOD if table.ending == Ending.LAST_DAY else table.ending,
        "seed_hash": table.seed_hash,
        "seed": table.seed,
        "options": msgspec.Raw(table.options),
        "players": [{"name": seat.name, "bot": None if seat.user else seat.level} for seat in table.seats_in_order()],
        "result": table.read_result(),
    }
    if table.start_state:
        head |= {"version": WITH_START, "start": msgspec.Raw(table.start_state)}
    lines = b"".join(b'  "%s": %s,\n' % (name.encode(), msgspec.json.encode(value)) for name, value in head.items())
    moves = b",\n    ".join(map(_move, replay.live_moves(table)))
    return b'{\n%s  "moves": [\n    %s\n  ]\n}\n' % (lines, moves)


def _move(entry: Move) -> bytes:
    action, happenings = msgspec.Raw(entry.action or "null"), msgspec.Raw(entry.happenings)
    return msgspec.json.encode(RecordedMove(entry.number, entry.at, entry.actor, entry.origin, action, happenings))
