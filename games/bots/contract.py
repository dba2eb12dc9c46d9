"""The interface of a game's bots, hints and standing orders. Each is given a seat's view and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from enum import StrEnum
from random import Random
from typing import Any, Generic

from games.bots.lessons import Lesson
from games.bots.reviewing import Reviewer
from games.rules.contract import Action, Happening, Prompt, Record, ViewT


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    STRONG = "strong"


class Hint(Record, frozen=True):
    """The strong bot's move, and why, as a code that a page puts into a sentence."""

    action: Action
    reason: str
    details: dict[str, int | str] = {}


class OrderNote(Record, frozen=True):
    """A message for an order's owner alone: that it acted, or that it stopped and why."""

    code: str
    details: dict[str, int | str] = {}


class Followed(Record, frozen=True):
    """The result of running a seat's standing orders: the updated orders, their actions and their notes."""

    orders: Any
    actions: tuple[Action, ...] = ()
    notes: tuple[OrderNote, ...] = ()


class StandingOrders(ABC, Generic[ViewT]):
    """A game's standing orders. They act for a seat inside somebody else's move, under the table's lock."""

    orders_type: type[Record]
    """All of one seat's orders. Built with no arguments, it is what a new player starts with."""

    @abstractmethod
    def stopped(self) -> Any:
        """Orders that do nothing at all."""

    @abstractmethod
    def woken(self, happenings: Sequence[Happening], seats: int) -> Sequence[int]:
        """The seats whose orders these happenings may trigger ("wake"), in the order to run them."""

    def may_act(self, orders: Any, seat: int, happenings: Sequence[Happening]) -> bool:
        """A cheap pre-check that needs no view: False if `follow` would certainly do and change nothing."""
        return True

    @abstractmethod
    def follow(self, orders: Any, view: ViewT, happenings: Sequence[Happening]) -> Followed:
        """Carry out a seat's orders. The happenings are those that woke them, as told to that seat.

        The actions must be legal one after another: a refusal, like any error, stops all of the seat's orders.
        """

    def after_change(self, orders: Any, view: ViewT, *, paused: bool = False) -> Followed:
        """What orders do at once when their owner changes them. At a paused table they may only withdraw."""
        return Followed(orders)

    @abstractmethod
    def of_bot(self, level: Level, view: ViewT) -> Any:
        """The standing orders that a bot sets at the start and after each of its moves."""


class Policies(ABC, Generic[ViewT]):
    """A game's bots, hints and moves for an absent player."""

    standing_orders: StandingOrders[ViewT] | None = None
    lesson: Lesson[Any, ViewT]
    reviewer: Reviewer[Any, ViewT]

    @abstractmethod
    def decide(self, level: Level, view: ViewT, prompt: Prompt, rng: Random) -> Action:
        """A bot's next legal action. A few in a row always answer the prompt."""

    def decide_among(self, people: Collection[int], level: Level, view: ViewT, prompt: Prompt, rng: Random) -> Action:
        """As `decide`, for a bot that knows which seats are played by people."""
        return self.decide(level, view, prompt, rng)

    @abstractmethod
    def cautious(self, view: ViewT, prompt: Prompt) -> Action:
        """The default move for an absent player: one quick action that answers the prompt, a pass if it is optional."""

    @abstractmethod
    def hint(self, view: ViewT, prompt: Prompt, rng: Random) -> Hint:
        """What the strong bot would do."""

    def pauses_for(self, view: ViewT, orders: Any) -> bool:
        """Whether the active bot should pause, so that this watching person has time to act."""
        return False

    def explain(self, view: ViewT, action: Action) -> Hint:
        """Any legal action of the viewer's, with a reason for it that is true of the position."""
        raise NotImplementedError
