"""The easy bot: it keeps low cards, never looks for a line, and never replaces a card that is face up."""

from random import Random
from typing import Final

from games.rules.contract import Action
from games.rules.golf import Phase, View
from games.rules.golf.actions import Discard, Draw, Place, Take, TurnUp
from games.rules.golf.cards import POINTS

TAKES_UP_TO: Final = 3
KEEPS_UP_TO: Final = 7


def decide(view: View, prompt: str, rng: Random) -> Action:
    cell = rng.choice(view.face_down(view.active))
    if view.phase is Phase.TURNING:
        return TurnUp(prompt, cell)
    points = POINTS[view.held or view.discards[-1]]
    if view.phase is Phase.CHOOSING:
        return Take(prompt, cell) if points <= TAKES_UP_TO else Draw(prompt)
    if view.phase is Phase.DRAWN and points > KEEPS_UP_TO:
        return Discard(prompt, cell)
    return Place(prompt, cell)
