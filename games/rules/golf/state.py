"""The full state of a game of Golf, hidden cards included."""

from enum import StrEnum

from games.rules.contract import Record
from games.rules.golf.cards import Cards, Faces
from games.rules.golf.options import Options


class Phase(StrEnum):
    CHOOSING = "choosing"
    DRAWN = "drawn"
    TAKEN = "taken"
    TURNING = "turning"
    OVER = "over"


class RoundScores(Record, frozen=True):
    """One row of the scorecard, in seat order. A player who was out has None."""

    closer: int
    points: tuple[int | None, ...]
    scores: tuple[int | None, ...]


class Ending(Record, frozen=True):
    """The boards with which a round ended. Its scores are the scorecard's last row."""

    round: int
    boards: tuple[Cards, ...]


class State(Record, frozen=True):
    options: Options
    seed: bytes
    out_after: tuple[int | None, ...]
    """For each seat, the round that knocked it out."""
    scorecard: tuple[RoundScores, ...] = ()
    ending: Ending | None = None
    round: int = 0
    first: int = 0
    turn: int = 1
    """Counts the turns of this round."""
    active: int = 0
    phase: Phase = Phase.CHOOSING
    closer: int | None = None
    boards: tuple[Cards, ...] = ()
    """Empty for a player who is out."""
    faces: tuple[Faces, ...] = ()
    held: str | None = None
    deck: Cards = ()
    discards: Cards = ()
    """The top of the deck and of the discard pile is the last card."""

    def __repr__(self) -> str:
        return f"<Golf: round {self.round}, turn {self.turn}, {self.phase}>"

    def __rich_repr__(self) -> list[tuple[str, object]]:
        return [("round", self.round), ("turn", self.turn)]

    @property
    def seats(self) -> int:
        return len(self.out_after)

    def next_in_play(self, seat: int) -> int:
        after = ((seat + step) % self.seats for step in range(1, self.seats + 1))
        return next(other for other in after if self.out_after[other] is None)


def prompt_id(round: int, turn: int) -> str:
    return f"turn-{round}-{turn}"


def totals(scorecard: tuple[RoundScores, ...], seats: int) -> tuple[int, ...]:
    return tuple(sum(row.scores[seat] or 0 for row in scorecard) for seat in range(seats))
