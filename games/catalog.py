"""The games that the site hosts."""

from importlib import import_module
from typing import Any, NamedTuple

from games.bots.contract import Policies
from games.rules.contract import Rules

KEYS = ("jaliz", "golf")


class Game(NamedTuple):
    """A game that the site hosts: its key, its rules, and its bots and standing orders."""

    key: str
    rules: Rules[Any, Any, Any]
    policies: Policies[Any]


GAMES: dict[str, Game] = {
    key: Game(key, import_module(f"games.rules.{key}").RULES, import_module(f"games.bots.{key}").POLICIES)
    for key in KEYS
}
