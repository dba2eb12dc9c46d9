"""What a guided first game needs of a game: an arranged deal, the player's steps, and the bots' part."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple

from games.rules.contract import Action, StateT, ViewT


class LessonStep(NamedTuple):
    """One thing that the guide teaches. A game's board has the words for each `key`."""

    key: str
    number: int
    """From 1. The steps of one turn may share it."""
    action: Action | None = None
    """The only move that the player may make now."""
    sets_orders: bool = False
    """The player may change their standing orders now."""
    is_free: bool = False
    """The lesson is over, and any move may be made."""


class Lesson(ABC, Generic[StateT, ViewT]):
    """A scripted tutorial game, with the player in seat 0. Stateless: the step is derived from the player's view."""

    steps: int

    @abstractmethod
    def start(self, seed: bytes) -> StateT:
        """The arranged deal. The seed decides only the cards that the lesson does not reach."""

    @abstractmethod
    def step(self, view: ViewT) -> LessonStep | None:
        """What the player is to do or to watch; None once the guide has no more to say."""

    @abstractmethod
    def bot_move(self, view: ViewT) -> Action | None:
        """The move of a bot that is asked for one; None once it plays as it likes."""

    def orders(self, view: ViewT) -> Any:
        """A seat's standing orders while the lesson needs them so; None for the usual ones."""
        return None
