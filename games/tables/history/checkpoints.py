"""Which moves a player may take back, and what must be restored with them. `take_back.take_back` does it."""

from datetime import datetime

import msgspec

from games.models import Seat, Table
from games.rules.codec import codec, to_json
from games.rules.contract import Record
from games.tables.clocks import timing
from games.tables.locked_table import LockedTable

MOST_IN_A_ROW = 10


class SeatClock(Record, frozen=True):
    """A seat's prompt and clock, as they are stored."""

    seat: int
    prompt: str
    clock: str


class Checkpoint(Record, frozen=True):
    """What one move changed, apart from the game's state."""

    move: int
    at: datetime
    until: datetime | None
    """When the undo expires: the earliest deadline of the clocks that the move stopped."""
    clocks: tuple[SeatClock, ...]
    on_time: int
    orders: tuple[str, str] | None
    """The player's standing orders before and after, if it changed them."""


class Checkpoints(Record, frozen=True):
    """A seat's run of moves that can be taken back, oldest first. Any other entry in the log ends the run."""

    last_entry: int
    stop_seen: int
    moves: tuple[Checkpoint, ...]


def of_seat(table: Table, seat: Seat) -> tuple[Checkpoint, ...]:
    """The seat's checkpoints, if nothing else has happened at the table since."""
    if not seat.checkpoints:
        return ()
    stored = msgspec.json.decode(seat.checkpoints, type=Checkpoints)
    return stored.moves if (stored.last_entry, stored.stop_seen) == (table.last_move, table.stop_seen) else ()


def undoable(table: Table, seat: Seat, now: datetime) -> Checkpoint | None:
    """The checkpoint of the move that the seat can take back now."""
    last = next(reversed(of_seat(table, seat)), None)
    return last if last and (last.until is None or now < last.until) else None


def store(table: Table, seat: Seat, moves: tuple[Checkpoint, ...]) -> None:
    seat.checkpoints = to_json(Checkpoints(table.last_move, table.stop_seen, moves[-MOST_IN_A_ROW:])) if moves else ""


class Recorder:
    """Snapshots a seat before its player's move, to save an undo checkpoint afterwards if the move can be undone."""

    def __init__(self, locked: LockedTable, seat: Seat) -> None:
        self.locked, self.seat = locked, seat
        self.earlier = of_seat(locked.table, seat)
        self.prompts = locked.prompts()
        self.on_time, self.orders, self.was_present = seat.on_time, seat.orders, not seat.bot_plays

    def record(self) -> None:
        """Save the checkpoint. Call it after the move, but before the clocks are updated."""
        locked, seat = self.locked, self.seat
        if not (self.was_present and self._can_be_taken_back()):
            seat.checkpoints = ""
            return
        now_open = {actor: prompt.id for actor, prompt in locked.prompts().items()}
        stopped = [each for each in locked.seats if each.prompt and each.prompt != now_open.get(each.number)]
        deadlines = [
            each.deadline
            for each in stopped
            if each.deadline and timing.is_timed(locked.table, self.prompts[each.number])
        ]
        checkpoint = Checkpoint(
            move=locked.table.last_move,
            at=locked.now,
            until=min(deadlines, default=None),
            clocks=tuple(SeatClock(each.number, each.prompt, each.clock) for each in stopped),
            on_time=self.on_time,
            orders=None if seat.orders == self.orders else (self.orders, seat.orders),
        )
        store(locked.table, seat, (*self.earlier, checkpoint))

    def _can_be_taken_back(self) -> bool:
        """Whether the move can be undone. Uses only what the player saw, so that the undo button leaks nothing."""
        locked, number = self.locked, self.seat.number
        if len(locked.entries) != 1 or locked.table.is_over:
            return False
        rules, orders = locked.rules, locked.game.policies.standing_orders
        happenings = codec(rules).happenings(locked.entries[0].happenings)
        # An order that was asked and did nothing has answered too, and taking back would let a player sound it out.
        if orders and any(woken != number for woken in orders.woken(happenings, len(locked.seats))):
            return False
        told = (rules.told(happening, number) for happening in happenings)
        return all(rules.can_take_back(happening, number) for happening in told if happening is not None)
