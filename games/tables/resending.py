"""Decides whether a move that a browser kept while offline may still be made. See static/tables/outbox.js."""

from datetime import timedelta
from typing import Any

from games.boards.codes import RefusalCode
from games.rules.contract import Refusal
from jaliz_site.integers import whole_number

HEADER = "X-Resent"
"""Three words: the account that made the move, the turn in which it did, and how many seconds ago."""
KEPT_FOR = timedelta(hours=12)
"""A turn can last for days, and nobody expects a tap to act that much later."""


def turn_of(view: Any) -> str:
    """Identifies the current turn. Every game's view counts rounds and turns."""
    return f"{view.round}.{view.turn}"


def check(header: str | None, user_id: int, view: Any) -> None:
    """Refuse a resent move of another account or turn, or one that is too old. The form's stamp has the epoch."""
    if header is None:
        return
    made_by_and_in, _, seconds = header.rpartition(" ")
    age = whole_number(seconds)
    if made_by_and_in != f"{user_id} {turn_of(view)}" or age is None or age > KEPT_FOR.total_seconds():
        raise Refusal(RefusalCode.SENT_TOO_LATE)
