"""A viewer's view and choices, and dealing the hidden cards afresh."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from games.rules.chance import SEED_BYTES
from games.rules.contract import Record
from games.rules.golf.cards import Cards, Faces, full_deck
from games.rules.golf.options import Options
from games.rules.golf.state import Ending, Phase, RoundScores, State, prompt_id, totals


class View(Record, frozen=True):
    viewer: int | None
    options: Options
    out_after: tuple[int | None, ...]
    scorecard: tuple[RoundScores, ...]
    ending: Ending | None
    round: int
    first: int
    turn: int
    active: int
    phase: Phase
    closer: int | None
    faces: tuple[Faces, ...]
    held: str | None
    """The active player's card. One drawn from the deck is None to everybody else."""
    deck_size: int
    discards: Cards
    """All were face up on top of the pile once, so all are public."""
    boards: tuple[Cards, ...] | None = None
    """The face-down cards as well, in an open view alone."""

    @property
    def seats(self) -> int:
        return len(self.faces)

    @property
    def totals(self) -> tuple[int, ...]:
        return totals(self.scorecard, self.seats)

    @property
    def top_discard(self) -> str | None:
        return self.discards[-1] if self.discards else None

    def face_down(self, seat: int) -> tuple[int, ...]:
        return tuple(cell for cell, face in enumerate(self.faces[seat]) if face is None)

    def unseen(self) -> Counter[str]:
        """The cards that are face down, in the deck, or drawn by somebody else."""
        cards = Counter(full_deck(self.seats, self.options.board))
        cards.subtract(self.discards)
        cards.subtract(face for faces in (*self.faces, (self.held,)) for face in faces if face is not None)
        return cards


class Choices(Record, frozen=True):
    prompt: str | None = None
    """None when the viewer has nothing to do."""
    draw: bool = False
    take: bool = False
    discard: bool = False
    place: bool = False
    turn_up: bool = False
    cells: tuple[int, ...] = ()
    """Where a card can be placed."""
    face_down: tuple[int, ...] = ()
    """What can be turned up."""
    closing_cell: int | None = None
    """The viewer's last face-down card, if replacing it or turning it up would make them the closer."""
    last_turn: bool = False
    """Somebody has closed: whatever the viewer does is their last move of the round."""


def view_of(state: State, viewer: int | None) -> View:
    return View(
        viewer,
        state.options,
        state.out_after,
        state.scorecard,
        state.ending,
        state.round,
        state.first,
        state.turn,
        state.active,
        state.phase,
        state.closer,
        state.faces,
        state.held if state.phase is Phase.TAKEN or viewer == state.active else None,
        len(state.deck),
        state.discards,
    )


def open_view_of(state: State, viewer: int | None) -> View:
    return replace(view_of(state, viewer), held=state.held, boards=state.boards)


def choices(view: View) -> Choices:
    if view.viewer != view.active or view.phase is Phase.OVER:
        return Choices()
    face_down = view.face_down(view.active)
    return Choices(
        prompt=prompt_id(view.round, view.turn),
        draw=view.phase is Phase.CHOOSING,
        take=view.phase is Phase.CHOOSING,
        discard=view.phase is Phase.DRAWN,
        place=view.phase in (Phase.DRAWN, Phase.TAKEN),
        turn_up=view.phase is Phase.TURNING,
        cells=tuple(range(view.options.board)),
        face_down=face_down,
        closing_cell=face_down[0] if len(face_down) == 1 and view.closer is None else None,
        last_turn=view.closer is not None,
    )


def sample(view: View, rng: Random) -> State:
    unseen = list(view.unseen().elements())
    rng.shuffle(unseen)
    boards = tuple(tuple(face or unseen.pop() for face in faces) for faces in view.faces)
    held = unseen.pop() if view.phase is Phase.DRAWN and view.held is None else view.held
    return State(
        options=view.options,
        seed=rng.randbytes(SEED_BYTES),
        out_after=view.out_after,
        scorecard=view.scorecard,
        ending=view.ending,
        round=view.round,
        first=view.first,
        turn=view.turn,
        active=view.active,
        phase=view.phase,
        closer=view.closer,
        boards=boards,
        faces=view.faces,
        held=held,
        deck=tuple(unseen),
        discards=view.discards,
    )
