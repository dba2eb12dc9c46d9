"""The interface that every game implements. The site knows a game only through it."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, Final, Generic, NamedTuple, TypeVar

import msgspec

TABLE: Final = -1
"""The actor that is the table itself. Seats are 0, 1, 2 ... in the order of play."""

SPECTATOR: Final = None
"""The viewer who holds no seat."""


def _kind(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Immutable typed data. Keep sequences as tuples, so that a record can key a cache.

    A record never refers back to itself, so the garbage collector is spared the search for cycles.
    """


class Tagged(Record, frozen=True, tag_field="kind", tag=_kind):
    """A record stored with its class name in snake case. Renaming a class or field breaks stored games."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Action(Tagged, frozen=True):
    """Something an actor does. It names what its sender saw: the prompt, the offer, the fields that it harvests."""


class Happening(Tagged, frozen=True):
    """A game event, stored as data and put into words when it is read."""


class Refusal(Exception):
    """The error for a disallowed action, with a code that a page explains. It reveals nothing hidden from the actor."""

    def __init__(self, code: str, **details: int | str) -> None:
        super().__init__(code)
        self.code = code
        self.details = details


class Prompt(Record, frozen=True):
    """A question that the game is waiting for an actor to answer. An actor has at most one at a time."""

    id: str
    """Lasts as long as the question does, and is never used again in the game."""
    actor: int
    kind: str
    required: bool = True
    """Silence on an optional prompt is a pass, with no penalty."""
    window: bool = False
    """Timed by the table's shorter window for offers."""
    people_first: bool = False
    """A bot answers only once no person has such a prompt open."""
    notice: str = "turn"
    """The notice that calls its player: "turn", "offers" or "event"."""


class Score(Record, frozen=True):
    """One seat's final score."""

    seat: int
    total: int
    rank: int
    """1 is best; tied seats share a rank."""
    items: tuple[tuple[str, int], ...]
    """What the total is made of, as (code, points)."""


class Result(Record, frozen=True):
    """The scores of a game."""

    scores: tuple[Score, ...]
    """In seat order."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(score.seat for score in self.scores if score.rank == 1)


class Deal(Record, frozen=True):
    """Cards or tokens that changed hands by agreement, as a moderator compares them."""

    giver: int
    taker: int
    given: tuple[str, ...]
    paid: tuple[str, ...]


def ranks(standings: Sequence[Any]) -> list[int]:
    """Competition ranks (1, 1, 3) for sortable values, where the lowest is best."""
    return [1 + sum(other < value for other in standings) for value in standings]


OptionsT = TypeVar("OptionsT", bound=Record)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


class Step(NamedTuple, Generic[StateT]):
    """A state, and the happenings that led to it."""

    state: StateT
    happenings: list[Happening]


class Rules(ABC, Generic[OptionsT, StateT, ViewT]):
    """The rules of one game, as pure functions: none changes a state that it is given."""

    key: str
    min_seats: int
    max_seats: int
    lowest_wins: bool = False
    options_type: type[OptionsT]
    """Every field has a default. It holds the game's own copy of the rule numbers that may be corrected."""
    flags: tuple[str, ...] = ()
    """Feature flags: options that switch on a fix to the rules. Players do not choose them; a missing one is off."""
    variants: tuple[str, ...] = ()
    """The options that choose among the rulebook's own versions of the game, all of which are standard."""
    state_type: type[StateT]
    """A msgspec struct with `options`, `seed` and `seats`, whose repr shows no card and no seed."""
    action_types: tuple[type[Action], ...]
    happening_types: tuple[type[Happening], ...]

    @abstractmethod
    def check_options(self, options: OptionsT, seats: int) -> None:
        """Refuse options that this many seats cannot play."""

    @abstractmethod
    def start(self, options: OptionsT, seats: int, seed: bytes) -> Step[StateT]:
        """The first state. Seat 0 plays first: the site draws lots for the seats."""

    @abstractmethod
    def apply(self, state: StateT, actor: int, action: Action) -> Step[StateT]:
        """The next state, after every step that public facts force; or raise `Refusal`."""

    @abstractmethod
    def waiting_for(self, state: StateT) -> tuple[Prompt, ...]:
        """The open prompts: none exactly when the game is over."""

    @abstractmethod
    def choices(self, view: ViewT) -> Any:
        """A record that describes all that the viewer may do now."""

    @abstractmethod
    def view(self, state: StateT, viewer: int | None) -> ViewT:
        """What a seat or a spectator may know."""

    @abstractmethod
    def open_view(self, state: StateT, viewer: int | None) -> ViewT:
        """The view with every player's hidden cards shown: for finished games, and a moderator's logged look."""

    @abstractmethod
    def told(self, happening: Happening, viewer: int | None) -> Happening | None:
        """Redact a happening for the viewer. None if it is hidden from them, the default for unlisted kinds."""

    @abstractmethod
    def sample(self, view: ViewT, rng: Random) -> StateT:
        """Determinization: a random full state that agrees with the view, with new hidden cards and a new seed."""

    @abstractmethod
    def result(self, state: StateT) -> Result:
        """The final scores; for an unfinished game, the scores if it ended as it stands, from public facts."""

    @abstractmethod
    def round(self, state: StateT) -> int:
        """The round being played, from 1."""

    @abstractmethod
    def shows_cards(self, happening: Happening) -> bool:
        """Whether somebody learned a hidden card by the happening, which a rollback cannot undo."""

    def check_table(self, options: OptionsT, size: int) -> None:
        """Refuse options unless they suit a full table of this size, and one that starts with any seats empty."""
        for seats in (size, *range(self.min_seats, size)):
            self.check_options(options, seats)

    def newest(self, options: OptionsT) -> OptionsT:
        """The options with every one of `flags` on, as each new game has them."""
        return options

    def is_standard(self, options: OptionsT) -> bool:
        """Whether the options have no house rule, as a rated game's must not."""
        standard = self.options_type(**{name: getattr(options, name) for name in self.variants})
        return self.newest(options) == self.newest(standard)

    def correction(self, state: StateT) -> Action | None:
        """The action by which `TABLE` gives a running game the flags that it lacks, if it can take them now."""
        return None

    def bot_prompts(self, state: StateT) -> tuple[Prompt, ...]:
        """Extra prompts, for bots only, that do not block the game. They go to seats with no open prompt."""
        return ()

    def can_take_back(self, happening: Happening, seat: int) -> bool:
        """Whether the seat may undo a move of its own that led to this happening, as it was told it."""
        return not self.shows_cards(happening)

    def turn_starts(self, log: Sequence[Sequence[Happening]]) -> list[tuple[int, int]]:
        """Where players may agree to go back to, given the happenings of consecutive actions.

        Each is the index of the last action before a turn, and the seat whose turn it is.
        """
        return []

    def cards_seen(self, happenings: Sequence[Happening], viewer: int) -> int:
        """How many hidden cards a seat has learned through these happenings, which begin at one of `turn_starts`."""
        raise NotImplementedError

    def cards(self, state: StateT) -> Counter[str]:
        """Every card in the state, wherever it lies."""
        raise NotImplementedError

    def knocked_out(self, state: StateT) -> dict[int, int]:
        """For each seat that is out of the game, the round after which it went out. A winner is never out."""
        return {}

    def table_action(self, state: StateT, prompt: Prompt) -> Action:
        """The answer to a prompt addressed to `TABLE`."""
        raise NotImplementedError(f"{self.key} never waits for the table")

    def deal(self, happening: Happening) -> Deal | None:
        """The trade or gift that a happening records, as far as it is public."""
        return None
