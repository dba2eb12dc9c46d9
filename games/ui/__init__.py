"""Each game's user interface, called its board. A board is given views and told happenings, never a state."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from games.catalog import GAMES
from games.ui.contract import Board


@cache
def boards() -> dict[str, Board[Any]]:
    """Every game's board, by the game's key."""
    return {key: import_module(f"games.ui.{key}").BOARD for key in GAMES if find_spec(f"games.ui.{key}")}
