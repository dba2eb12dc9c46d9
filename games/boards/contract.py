"""The interface between the site and a game's pages: its forms, its HTML and its sentences."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.safestring import SafeString

from games.boards.reader import Reader
from games.bots.contract import Hint, OrderNote
from games.bots.reviewing import Line
from games.rules.contract import Action, Happening, Prompt, Refusal, ViewT

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text


class Key(NamedTuple):
    """A line of the list of keys. The key itself is bound in the template, with `data-key`."""

    press: str
    does: "Text"


class Contest(NamedTuple):
    """An award at the end of a game, which goes to the seat with the highest value."""

    picture: str
    """A file in games/static/tables/awards/."""
    title: "Text"
    values: Mapping[int, int]
    """By seat. A seat that has none cannot win."""
    amount: Callable[[int], str]
    """The winning value in words, such as "4 coins"."""


class Motion(NamedTuple):
    """A card's movement in the playback of a move, between elements of the board that have a `data-place`.

    With both places it flies; with only `end` it appears there; with only `start` it rises and fades; with neither it
    is shown large in the middle.
    """

    picture: str = ""
    """Safe HTML without ids. With none, the place is only outlined."""
    start: str = ""
    end: str = ""
    covers: str = ""
    """Safe HTML laid over `end` until the motion has played: what was there before."""


class Missed(NamedTuple):
    """The happenings visible to the reader from their own last move, and since then."""

    with_own_move: tuple[Happening, ...]
    since: tuple[Happening, ...]
    first_move: int
    """The log entry at which a replay of it starts."""


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    """All that a board is drawn from."""

    view: ViewT
    reader: Reader
    prompts: tuple[Prompt, ...]
    """The open prompts of all seats."""
    choices: Any = None
    """None where nothing can be done: for a spectator, in a replay, at a paused or finished table."""
    news: tuple[Happening, ...] = ()
    """The happenings since the reader last saw the board, to be highlighted."""
    draft: QueryDict = field(default_factory=QueryDict)
    """A half-made choice, from the address or from a refused form. Untrusted, and perhaps stale."""
    orders: Any = None
    """The reader's own standing orders."""
    tags: tuple[str, ...] = ()
    """By seat, if given: a few words such as "On holiday", or nothing."""
    profiles: tuple[str, ...] = ()
    """By seat, if given: the address of its player's profile, or nothing."""
    coached: bool = False
    """Explain each phase, as this is the reader's first game."""
    url: str = ""
    """GET it with a query to redraw the board with that draft."""
    move_url: str = ""
    orders_url: str = ""
    form_fields: SafeString = field(default_factory=SafeString)
    """Hidden inputs for every POST form. They differ in each response, so they must not be cached."""
    hint: Hint | None = None
    """The hint being shown, so that the board can mark what it suggests."""
    points_at_orders: bool = False
    """Highlight the way to the standing orders, because the guide's current step asks for them."""
    bot_pause: int = 0
    """The seconds for which a bot is still holding its move for the people who are watching."""
    missed: Callable[[], Missed] | None = None
    """Lazily loads a player's `Missed` at a running table. It queries the log, so call it only to show the result."""
    newcomers: tuple[int, ...] = ()
    """The seats of those who joined by a name alone."""


class OptionsForm(forms.Form):
    """A game's part of the table form. Every field has an initial value."""

    @classmethod
    def initial_for(cls, options: Any) -> dict[str, Any]:
        """The initial values with which the form gives these options."""
        return {name: getattr(options, name) for name in cls.base_fields}

    @classmethod
    def rules_context(cls, options: Any, seats: range) -> dict[str, object]:
        """What the game's rules.html needs, as `house`, to state these options for a table of these sizes."""
        return {}

    def options(self) -> Any:
        """The game's options record, from the cleaned data."""
        raise NotImplementedError


class Board(ABC, Generic[ViewT]):
    """One game's user interface. Its templates are in templates/boards/KEY/: see docs/developers/boards.md."""

    key: str
    name: "Text"
    blurb: "Text"
    usual_seats: int
    options_form: type[OptionsForm]
    keys: Sequence[Key]
    order_change: Any = None
    """The record in which the API takes a change of standing orders."""
    lesson: Mapping[str, tuple["Text", "Text"]]
    """The title and the words of each step of the guided game."""

    @abstractmethod
    def describe_options(self, options: Any) -> list[str]:
        """Short phrases, such as "Advanced game"."""

    @abstractmethod
    def usual_turns(self, options: Any, seats: int) -> int:
        """About how many turns a game has, all players' together."""

    @abstractmethod
    def draw(self, scene: Scene[ViewT]) -> SafeString:
        """The board's HTML."""

    @abstractmethod
    def read_action(self, form: QueryDict, view: ViewT) -> Action:
        """The action that a form means, or `Refusal(RefusalCode.BAD_FORM)`.

        What its sender saw (the prompt, an offer, a field to harvest) comes from the form and never from the view.
        """

    def read_orders(self, form: QueryDict, orders: Any, view: ViewT) -> Any:
        """The reader's standing orders as a form changes them, or a `Refusal`."""
        raise NotImplementedError(f"{self.key} has no standing orders")

    def change_orders(self, change: Any, orders: Any, view: ViewT) -> Any:
        """The reader's standing orders as an `order_change` leaves them, or a `Refusal`."""
        raise NotImplementedError(f"{self.key} has no standing orders")

    @abstractmethod
    def say(self, happening: Happening, reader: Reader) -> Sequence[str]:
        """Describe a happening in short, whole, plain-text sentences; none for mere bookkeeping."""

    @abstractmethod
    def concerns(self, happening: Happening, seat: int) -> bool:
        """Whether the happening is the seat's own trade, gain or loss, to highlight when its player returns."""

    @abstractmethod
    def ask(self, prompt: Prompt, view: ViewT, reader: Reader) -> str:
        """What the reader is to do about their prompt. It is announced and mailed, so it mentions no key or button."""

    @abstractmethod
    def explain(self, refusal: Refusal) -> str:
        """Why the rules refused an action or a table's options."""

    @abstractmethod
    def score_item(self, code: str) -> str:
        """The label of an item of a `Score`."""

    @abstractmethod
    def hint(self, hint: Hint, view: ViewT, reader: Reader) -> Sequence[str]:
        """The suggested move and its reason."""

    def goal(self, view: ViewT) -> str:
        """How far the game has got, in a few words for the header."""
        return ""

    def finale(self, scene: Scene[ViewT]) -> SafeString:
        """How a finished game ended, as HTML for the top of its result."""
        return SafeString()

    def contests(self, happenings: Sequence[Happening]) -> Sequence[Contest]:
        """The awards of a finished game, from all that a spectator was told."""
        return ()

    def phrase_for(self, happening: Happening) -> tuple[int, str] | None:
        """The seat that might react to this happening if it is a bot, and the key of its chat phrase."""
        return None

    def move_in_words(self, action: Action, view: ViewT, reader: Reader) -> Sequence[str]:
        """A move that the reader could make, as a hint names it."""
        raise NotImplementedError

    def compare(self, better: Line, worse: Line, view: ViewT, reader: Reader) -> Sequence[str]:
        """Why one choice of the reader's is better than another. A sentence may be empty."""
        raise NotImplementedError

    def hint_holds(self, hint: Hint, view: ViewT) -> bool:
        """Whether a hint still applies after a move that left its prompt open."""
        return False

    def motions(self, happening: Happening, reader: Reader) -> Sequence[Motion]:
        """How a happening is played back on the board. One with no motions is played only if it concerns the reader."""
        return ()

    def worth_telling(self, happenings: list[Happening]) -> list[Happening]:
        """Filter one move's happenings to those that are described to players."""
        return happenings

    def pictures(self, happening: Happening, reader: Reader) -> str:
        """Safe HTML that stands beside a happening's sentences in the log, or nothing."""
        return ""

    def is_minor(self, happening: Happening) -> bool:
        """Whether the short log leaves it out. It is still announced, and the whole log has it."""
        return False

    def order_note(self, note: OrderNote) -> str:
        """That one of the reader's standing orders fired, or stopped and why."""
        raise NotImplementedError(f"{self.key} has no standing orders")

    def goods(self, code: str) -> str:
        """The name of something that changed hands in a `Deal`."""
        return code
