"""Each game's user interface, called its board. It gets views and per-viewer happenings, never the full state."""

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
