"""The board's buttons, and the attributes that say what pressing one does."""

from typing import NamedTuple, NewType

from django.utils.html import escape
from django.utils.safestring import SafeString

from games.boards.jaliz.draft import Change, written
from games.boards.jaliz.forms import write_action
from games.rules.contract import Action

Press = NewType("Press", SafeString)
"""The HTML attributes that give a button its effect."""


def tap(**changes: Change) -> Press:
    """Change the draft."""
    return Press(SafeString(f'name="tap" value="{escape(written(**changes))}"'))


def move(action: Action, *, keep_draft: bool = False) -> Press:
    """Make a move. Unless `keep_draft`, the draft is dropped, which closes any drawer."""
    value = escape(write_action(action)).replace("&quot;", '"')
    return Press(SafeString(f"""form="{"side-move" if keep_draft else "move"}" name="move" value='{value}'"""))


def order(**changes: Change) -> Press:
    """Change the standing orders."""
    return Press(SafeString(f'form="orders" name="order" value="{escape(written(**changes))}"'))


def barred(why: str) -> Press:
    """Only say why the button cannot be used."""
    return Press(SafeString(f'type="button" aria-disabled="true" data-say="{escape(why)}"'))


class Button(NamedTuple):
    """What `parts/button.html` shows."""

    id: str
    label: str
    press: Press
    style: str = ""
    detail: str = ""
    """A second, smaller line that says what the button will do."""
    about: str = ""
    """The id of the words that tell it from other buttons with the same label."""
    picture: str = ""


class Toggle(NamedTuple):
    """What `parts/toggle.html` shows: a button that is on or off."""

    id: str
    label: str
    press: Press
    on: bool
    picture: str = ""
    seat: int | None = None
    """The player whose picture it carries."""


class Note(NamedTuple):
    """A sentence about what a choice would do. Its tone is "step", "gain", "loss", or nothing."""

    text: str
    tone: str = ""
    picture: str = ""
