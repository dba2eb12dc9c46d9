"""What a review needs of a game: other moves that a player might have made, and the worth of a position."""

from abc import ABC, abstractmethod
from random import Random
from typing import Generic, NamedTuple

from games.rules.contract import Action, StateT, ViewT

Line = tuple[Action, ...]
"""One choice, as a sequence of actions. Empty means doing nothing."""


class Alternative(NamedTuple):
    """A choice that the player did not make."""

    line: Line
    guess: float
    """How many points better than their own it looks to the strong bot, before any playout."""


class Reviewer(ABC, Generic[StateT, ViewT]):
    """The game-specific part of a post-game review. Every state that it gets is sampled from one seat's view."""

    least_points: float
    """A smaller difference is not worth a player's attention, however sure it is."""
    guess_weight: int
    """The weight of the prior estimate (`Alternative.guess`), in playouts."""
    steps: int
    """A whole review's budget of simulated bot decisions, which bounds its time."""

    def joined(self, first: Action, second: Action) -> Action | None:
        """Merge two consecutive actions into one equivalent action, if nothing was revealed between them."""
        return None

    def finish_turn(self, start: ViewT, state: StateT) -> Action | None:
        """The best next action, if `state` is still within the turn that is being judged. Normal bots play the rest."""
        return None

    @abstractmethod
    def alternatives(self, view: ViewT, made: Action, rng: Random) -> list[Alternative]:
        """A few sensible choices other than the one made; none if it is not a decision to review."""

    @abstractmethod
    def is_far_enough(self, start: ViewT, state: StateT) -> bool:
        """Whether a playout from `start` can stop here, before the end of the game."""

    @abstractmethod
    def points(self, state: StateT) -> dict[int, float]:
        """What each seat that is still playing can expect, where a playout stops. More is better in every game."""
