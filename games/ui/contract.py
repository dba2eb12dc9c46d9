"""What a game gives the site in order to be seen, heard and played: its forms, its templates and its words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.safestring import SafeString

from games.policies.contract import Hint, OrderNote
from games.rules.contract import Action, Happening, Prompt, Refusal, ViewT

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text


class Reader(NamedTuple):
    """Whom words are for. Their language is the active one."""

    seat: int | None
    names: tuple[str, ...]
    """By seat: plain text, already isolated for any direction of writing."""


class Key(NamedTuple):
    """A line of the list of keys. The key itself is bound in the template, with `data-key`."""

    press: str
    does: "Text"


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    """All that a board is drawn from."""

    view: ViewT
    reader: Reader
    prompts: tuple[Prompt, ...]
    """Everybody's."""
    choices: Any = None
    """None where nothing can be done: for a spectator, in a replay, at a paused or finished table."""
    news: tuple[Happening, ...] = ()
    """What the reader was told since they last saw the board, to be highlighted."""
    draft: QueryDict = field(default_factory=QueryDict)
    """A half-made choice, from the address or from a refused form. Untrusted, and perhaps stale."""
    orders: Any = None
    """The reader's own standing orders."""
    tags: tuple[str, ...] = ()
    """By seat, if given: a few words such as "On holiday", or nothing."""
    coached: bool = False
    """Explain each phase, as this is the reader's first game."""
    url: str = ""
    """GET it with a query to redraw the board with that draft."""
    move_url: str = ""
    orders_url: str = ""
    form_fields: SafeString = field(default_factory=SafeString)
    """Hidden inputs that every POST form carries. They differ in each answer, so keep them out of caches."""


class OptionsForm(forms.Form):
    """A game's part of the table form. Every field has an initial value."""

    def options(self) -> Any:
        """The game's options record, from the cleaned data."""
        raise NotImplementedError


class Board(ABC, Generic[ViewT]):
    """Its templates are in templates/KEY/: head.html (styles and scripts), rules.html and picture.html."""

    key: str
    name: "Text"
    blurb: "Text"
    usual_seats: int
    options_form: type[OptionsForm]
    keys: Sequence[Key]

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
        """The action that a form means, or `Refusal(Why.BAD_FORM)`.

        What its sender saw (the prompt, an offer, a field to harvest) comes from the form and never from the view.
        """

    def read_orders(self, form: QueryDict, orders: Any, view: ViewT) -> Any:
        """The reader's standing orders as a form changes them, or a `Refusal`."""
        raise NotImplementedError(f"{self.key} has no standing orders")

    @abstractmethod
    def say(self, happening: Happening, reader: Reader) -> Sequence[str]:
        """Short whole sentences, in plain text, for what the reader was told; none for mere bookkeeping."""

    @abstractmethod
    def concerns(self, happening: Happening, seat: int) -> bool:
        """Whether it is the seat's own trade, gain or loss, to be marked when its player comes back."""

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

    def order_note(self, note: OrderNote) -> str:
        """That one of the reader's standing orders fired, or stopped and why."""
        raise NotImplementedError(f"{self.key} has no standing orders")

    def goods(self, code: str) -> str:
        """The name of something that changed hands in a `Deal`."""
        return code
