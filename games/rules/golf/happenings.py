"""What happens in Golf. Rows and columns count from 1, as players say them."""

from games.rules.contract import Happening
from games.rules.golf.cards import Cards
from games.rules.golf.scoring import Direction


class RoundBegan(Happening, frozen=True):
    round: int
    first: int
    discard: str


class Reshuffled(Happening, frozen=True):
    cards: int


class Drew(Happening, frozen=True):
    seat: int
    card: str | None
    """None as told to everybody else."""


class Took(Happening, frozen=True):
    seat: int
    card: str


class Placed(Happening, frozen=True):
    seat: int
    row: int
    column: int
    card: str
    replaced: str
    was_face_down: bool


class Discarded(Happening, frozen=True):
    seat: int
    card: str


class TurnedUp(Happening, frozen=True):
    seat: int
    row: int
    column: int
    card: str


class LineCompleted(Happening, frozen=True):
    seat: int
    direction: Direction
    number: int
    card: str


class Closed(Happening, frozen=True):
    """A board is all face up: each other player has one last turn."""

    seat: int


class RoundEnded(Happening, frozen=True):
    round: int
    boards: tuple[Cards, ...]


class Scored(Happening, frozen=True):
    seat: int
    points: int
    """The board's points. Only the closer's score differs from them."""
    score: int
    total: int


class KnockedOut(Happening, frozen=True):
    seat: int
    total: int
    limit: int


class GameEnded(Happening, frozen=True):
    winners: tuple[int, ...]
    total: int


PUBLIC = (
    RoundBegan,
    Reshuffled,
    Took,
    Placed,
    Discarded,
    TurnedUp,
    LineCompleted,
    Closed,
    RoundEnded,
    Scored,
    KnockedOut,
    GameEnded,
)
HAPPENINGS = (Drew, *PUBLIC)


def told(happening: Happening, viewer: int | None) -> Happening | None:
    if isinstance(happening, Drew):
        return happening if viewer == happening.seat else Drew(happening.seat, None)
    return happening if isinstance(happening, PUBLIC) else None


def shows_cards(happening: Happening) -> bool:
    if isinstance(happening, Placed):
        return happening.was_face_down
    return isinstance(happening, Drew | TurnedUp | RoundBegan | RoundEnded)
