"""The steps of a turn. One prompt lasts the whole turn. A cell counts along the rows, from 0."""

from games.rules.contract import Action


class TurnAction(Action, frozen=True):
    prompt: str


class Draw(TurnAction, frozen=True):
    pass


class Take(TurnAction, frozen=True):
    """Pick up the top discard; with a cell, place it there too."""

    cell: int | None = None


class Place(TurnAction, frozen=True):
    cell: int


class Discard(TurnAction, frozen=True):
    """Throw the drawn card away; with a cell, turn that card up too."""

    cell: int | None = None


class TurnUp(TurnAction, frozen=True):
    cell: int


class DrawAndPlay(TurnAction, frozen=True):
    """A whole turn decided before the draw, for a player who is away.

    A card worth at most `keep_up_to` replaces the face-down cell. Any other is discarded, and the cell turned up.
    """

    cell: int
    keep_up_to: int


ACTIONS = (Draw, Take, Place, Discard, TurnUp, DrawAndPlay)
