"""What the parts of the board share while it is drawn, and the record that describes the stage."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from games.boards.contract import Scene
from games.boards.jaliz.buttons import Button, Submit
from games.boards.jaliz.cards import chosen_keys, crop_of
from games.boards.jaliz.draft import Change, Draft
from games.rules.jaliz import happenings as h
from games.rules.jaliz.choices import Choices
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Plan
from games.rules.jaliz.planner import Reaping
from games.rules.jaliz.view import View

NO_CHOICES: Final = Choices()


class Picking(NamedTuple):
    """How the cards of the hand can be chosen."""

    key: str
    """The draft's key for them."""
    most: int = 99
    """The most cards that can be selected. Selecting one more deselects the oldest."""
    also: Mapping[str, Change] = {}
    """Other changes that a tap on a card makes to the draft."""


class Preview(NamedTuple):
    """What the reader's fields show of a choice that is not made yet."""

    plan: Plan = ()
    """Its cards are drawn as ghosts, and what it harvests is struck out."""
    at_stake: tuple[Reaping, ...] = ()
    """The harvests that other outcomes could cause. They are struck out too."""
    ways: tuple[Plan, ...] = ()
    """The plans that the reader can choose among, by the draft's `way`."""


@dataclass
class Stage:
    """The middle of the board: what is being decided, or an open drawer. Its buttons go under the hand."""

    title: str
    template: str
    """The file in `templates/boards/jaliz/` that shows its body."""
    values: dict[str, object] = field(default_factory=dict)
    """What that template needs, by name."""
    words: str = ""
    """What to do next, in a few words."""
    buttons: list[Button] = field(default_factory=list)
    style: str = ""
    """The layout: "market" draws the awning, and "whole" also takes the space of the other farms."""
    drawer: str = ""
    """The draft's `show`, if it is a drawer."""
    picking: Picking | None = None
    preview: Preview = field(default_factory=Preview)
    plants_by_field: bool = False
    """A tap on a field moves the chosen cards there, and does not open it."""
    field_presses: list[Submit] = field(default_factory=list)
    """What a tap on each of the reader's fields does, while an event asks for one of them."""
    spoken: str = ""
    """The half-made choice as a sentence, for a screen reader."""
    is_idle: bool = False
    """The reader is choosing nothing, so there is room for their orders and for planting ahead."""
    coaching: str = ""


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

    def chosen(self, key: str, among: Cards, most: int = 99) -> Cards:
        """Those of these cards that the draft has under a key."""
        return tuple(map(crop_of, chosen_keys(self.draft.words(key), among, most)))

    @property
    def others(self) -> list[int]:
        """The other seats, from the next player on."""
        seat, seats = self.view.seat, self.view.seats
        return list(range(seats)) if seat is None else [(seat + step) % seats for step in range(1, seats)]

    def is_person(self, seat: int) -> bool:
        return seat in self.reader.people or not self.reader.people
