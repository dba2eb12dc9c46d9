"""The rule-of-thumb bot, and the move made for a player who is away.

The bot replaces a face-up card only when that lowers its visible total, which cannot go on for ever. Every other
turn shows one more card, so it always brings a round to an end.
"""

from typing import Final

from games.rules.contract import Action
from games.rules.golf import Phase, View
from games.rules.golf.actions import Discard, Draw, DrawAndPlay, Place, Take, TurnUp
from games.rules.golf.cards import POINTS, Faces
from games.rules.golf.scoring import SHAPES, lines, visible_score

FACE_DOWN_POINTS: Final = 5.5
"""About the mean of the deck."""
WORTH_TAKING: Final = 2.5
"""About what a draw saves, so a discard must save at least this."""


def decide(view: View, prompt: str) -> Action:
    faces = view.faces[view.active]
    if view.phase is Phase.TURNING:
        return TurnUp(prompt, view.face_down(view.active)[0])
    saving, cell = _best_place(faces, view.held or view.discards[-1], range(len(faces)))
    if view.phase is Phase.CHOOSING:
        return Take(prompt, cell) if saving >= WORTH_TAKING else Draw(prompt)
    if view.phase is Phase.DRAWN and saving <= 0:
        return Discard(prompt, view.face_down(view.active)[0])
    return Place(prompt, cell)


def cautious(view: View, prompt: str) -> Action:
    """Finish the turn in one action that shows a face-down card, so that absent players cannot stall a round."""
    face_down = view.face_down(view.active)
    if view.phase is Phase.TURNING:
        return TurnUp(prompt, face_down[0])
    saving, cell = _best_place(view.faces[view.active], view.held or view.discards[-1], face_down)
    if view.phase is Phase.CHOOSING:
        return Take(prompt, cell) if saving >= WORTH_TAKING else DrawAndPlay(prompt, cell, int(FACE_DOWN_POINTS))
    if view.phase is Phase.DRAWN and saving <= 0:
        return Discard(prompt, cell)
    return Place(prompt, cell)


def _best_place(faces: Faces, card: str, cells: range | tuple[int, ...]) -> tuple[float, int]:
    """The most points that the card saves, and where. Between equals, it joins its own rank."""
    before = visible_score(faces)

    def worth(cell: int) -> tuple[float, int, int]:
        after = visible_score((*faces[:cell], card, *faces[cell + 1 :]))
        saving = before - after + (FACE_DOWN_POINTS if faces[cell] is None else 0)
        return saving, _company(faces, card, cell) * (1 if POINTS[card] > 0 else -1), -cell

    saving, _, cell = max(map(worth, cells))
    return saving, -cell


def _company(faces: Faces, card: str, cell: int) -> int:
    return sum(faces[other] == card for line in lines(SHAPES[len(faces)]) if cell in line.cells for other in line.cells)
