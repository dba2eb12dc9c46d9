"""What every part of one drawing of the table shares, and what a decision gives it."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from django.utils.safestring import SafeString

from games.rules.jaliz import happenings as h
from games.rules.jaliz.choices import Choices
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Plan
from games.rules.jaliz.view import View
from games.ui.contract import Scene
from games.ui.jaliz.draft import Draft
from games.ui.jaliz.parts import NOTHING

NO_CHOICES: Final = Choices()


class Drawing:
    def __init__(self, scene: Scene[View]) -> None:
        self.scene = scene
        self.view = view = scene.view
        self.reader = scene.reader
        self.choices: Choices = scene.choices or NO_CHOICES
        self.draft = Draft.at(f"{view.phase}{view.turn}", scene.draft)
        self.tapped = "tap" in scene.draft and not scene.draft.get("tap", "").startswith("show:")
        """The draft has just changed, so its consequence is worth announcing."""
        self.fresh = _changes(scene)


def _changes(scene: Scene[View]) -> set[tuple[object, ...]]:
    """What to highlight: ("field", seat, index), ("farm", seat), ("hand", crop), ("deal", id), ("stage",)."""
    changes: set[tuple[object, ...]] = set()
    for what in scene.news:
        match what:
            case h.Planted() | h.CardsBurnt() | h.FieldMarked() | h.CardStolen():
                changes.add(("field", what.seat, what.field))
            case h.Harvested() | h.Bought():
                changes |= {("field", what.seat, what.field), ("farm", what.seat)}
            case h.CoinTaxed() | h.ModelFarmerWon():
                changes.add(("farm", what.seat))
            case h.Drew():
                changes |= {("hand", crop) for crop in what.cards}
            case h.CardRecycled() if what.seat == scene.reader.seat:
                changes.add(("hand", what.crop))
            case h.OfferMade(offer=deal) | h.AskMade(ask=deal) | h.SwapProposed(swap=deal):
                changes.add(("deal", deal.id))
            case h.MarketOpened() | h.EventTurned():
                changes.add(("stage",))
    return changes


class Picking(NamedTuple):
    """How the hand's cards can be tapped."""

    key: str
    """The draft's key for them."""
    picked: Cards
    most: int = 99
    why_no_more: str = ""


@dataclass
class Decision:
    """What is being decided, by the reader or by those whom they wait for."""

    title: str
    words: str = ""
    art: SafeString = NOTHING
    """The market's cards, or the event's."""
    coaching: str = ""
    body: list[SafeString] = field(default_factory=list)
    picking: Picking | None = None
    tray: list[SafeString] = field(default_factory=list)
    """Below the fields: what would be planted in them, and the button that does it."""
    plan: Plan = ()
    """To be shown on the reader's fields."""
