"""Each game's user interface, called its board. A board is given views and told happenings, never a state."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from games.boards.contract import Board
from games.catalog import GAMES


@cache
def boards() -> dict[str, Board[Any]]:
    """Every game's board, by the game's key."""
    return {key: import_module(f"games.boards.{key}").BOARD for key in GAMES if find_spec(f"games.boards.{key}")}
