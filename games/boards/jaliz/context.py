"""What the parts of the board share while it is drawn, and the record that describes the stage."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from games.boards.contract import Scene
from games.boards.jaliz.buttons import Button, Note
from games.boards.jaliz.cards import Card
from games.boards.jaliz.draft import Draft
from games.rules.jaliz import happenings as h
from games.rules.jaliz.choices import Choices
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Plan
from games.rules.jaliz.view import View

NO_CHOICES: Final = Choices()


class Picking(NamedTuple):
    """How the cards of the hand can be chosen."""

    key: str
    """The draft's key for them."""
    picked: Cards
    most: int = 99
    why_no_more: str = ""


class Reminder(NamedTuple):
    """A sentence about what will be done for the reader, or could be, with a button."""

    id: str
    words: str
    button: Button | None = None


@dataclass
class Stage:
    """The middle of the board: what is being decided, by the reader or by those whom they wait for."""

    title: str
    words: str = ""
    template: str = "notes"
    """The file in `templates/boards/jaliz/stages/` that shows its body."""
    values: dict[str, object] = field(default_factory=dict)
    """What that template needs, by name."""
    notes: list[Note] = field(default_factory=list)
    """What the half-made choice would do. They stay in sight, above the buttons."""
    buttons: list[Button] = field(default_factory=list)
    market: list[Card] = field(default_factory=list)
    """While an offer is being made: the turned-up cards that it can be for."""
    removals: list[Button] = field(default_factory=list)
    """Beside the notes: each takes one card out of what is being asked for."""
    suggestion: Reminder | None = None
    """Above the body, just after the reader's turn."""
    reminders: list[Reminder] = field(default_factory=list)
    """Below the body."""
    coaching: str = ""
    picking: Picking | None = None
    plan: Plan = ()
    """To be previewed on the reader's fields."""


class BoardContext:
    """One drawing of the board: the scene, and what is worked out from it once."""

    def __init__(self, scene: Scene[View]) -> None:
        self.scene = scene
        self.view = view = scene.view
        self.reader = scene.reader
        self.choices: Choices = scene.choices or NO_CHOICES
        self.draft = Draft.from_query(f"{view.phase}{view.turn}", scene.draft)
        tapped = scene.draft.get("tap", "")
        self.tapped = bool(tapped) and not tapped.startswith("show:")
        """The draft has just changed, so what it would do is worth announcing."""
        self.new_cards = {crop for each in scene.news if isinstance(each, h.Drew) for crop in each.cards}
        """The crops that the reader has just drawn."""
        self.hinted = scene.hint.action if scene.hint else None
        self.confirmation: Stage | None = None
        """Shown in place of the stage while a harvest for nothing waits to be confirmed."""
