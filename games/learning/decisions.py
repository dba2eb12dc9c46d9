"""Picks one seat's decisions out of a game's moves."""

from typing import Any, Final
from zlib import crc32

from games.catalog import Game
from games.learning.analysis import Decision, decision_at, read_line
from games.rules.codec import to_json
from games.rules.contract import Action

MOST_DECISIONS: Final = 150
"""Of a longer game, this many are picked by their numbers alone."""


def add(game: Game, decisions: list[Decision], move: int, view: Any, action: Action, previous_move: int) -> None:
    """Add a move of the seat's as a decision, or as the second half of the decision that its last move began."""
    if decisions and decisions[-1].move == previous_move:
        (first,) = read_line(game, [decisions[-1].made])
        if whole := game.policies.reviewer.joined(first, action):
            decisions[-1].made = to_json(whole)
            return
    if len(decisions) == MOST_DECISIONS:
        decisions.remove(max(decisions, key=lambda each: crc32(b"%d" % each.move)))
    decisions.append(decision_at(game, move, view, action))
