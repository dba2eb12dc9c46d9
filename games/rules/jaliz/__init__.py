"""Jaliz, basic and advanced. `docs/developers/rules.md` has the rules in words, and a map of these modules."""

from games.rules.jaliz.crops import CROPS, harvest_value
from games.rules.jaliz.game import RULES
from games.rules.jaliz.options import Numbers, Options
from games.rules.jaliz.view import View

__all__ = ["CROPS", "RULES", "Numbers", "Options", "View", "harvest_value"]
