"""The board's buttons, and what pressing one does."""

from typing import NamedTuple

from accounts.faces import Face
from games.boards.jaliz.draft import Change, written
from games.boards.jaliz.forms import write_action
from games.rules.contract import Action
from jaliz_site.wording import signed


class Submit(NamedTuple):
    """What a button does: the form that it submits and the field that it sets, for `parts/press.html`."""

    form: str = ""
    name: str = ""
    value: str = ""
    why_not: str = ""
    """If set, the button submits nothing and says this."""


def tap(**changes: Change) -> Submit:
    """Change the draft."""
    return Submit("taps", "tap", written(**changes))


def move(action: Action, *, keep_draft: bool = False) -> Submit:
    """Make a move. Unless `keep_draft`, the draft is dropped."""
    return Submit("side-move" if keep_draft else "move", "move", write_action(action))


def order(**changes: Change) -> Submit:
    """Change the standing orders."""
    return Submit("orders", "order", written(**changes))


def barred(why: str) -> Submit:
    """A disabled button's action: it submits nothing, and shows the reason."""
    return Submit(why_not=why)


class Chip(NamedTuple):
    """A gain or a loss as a signed number and a picture, such as "-3 beans"."""

    amount: int
    picture: str
    burns: bool = False
    """Marked with a flame, so that it is not taken for a part of a price."""

    @property
    def label(self) -> str:
        return signed(self.amount)


class Button(NamedTuple):
    """What `parts/button.html` shows."""

    id: str
    label: str
    press: Submit
    style: str = ""
    chips: tuple[Chip, ...] = ()
    """What it harvests or costs."""
    spoken: str = ""
    """The chips as a sentence."""
    about: str = ""
    """The id of the words that tell it from other buttons with the same label."""
    picture: str = ""
    condition: str = ""
    """Stands before the chips, if they are only a risk."""


class Toggle(NamedTuple):
    """What `parts/toggle.html` shows: a button that is on or off."""

    id: str
    label: str
    press: Submit
    on: bool
    picture: str = ""
    face: Face | None = None
    spoken: str = ""
    """Its name for a screen reader, where the label needs the pictures."""
