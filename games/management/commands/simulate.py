"""Plays games between bots in the engine alone, and prints their figures."""

import json
import time
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots.contract import Level
from games.bots.simulation import correspondence, own_bots, planning
from games.bots.simulation.report import report
from games.bots.simulation.runner import Plan, play
from games.bots.simulation.series import GameT, play_series
from games.catalog import GAMES

MOST_GAMES = 100_000
MOST_JOBS = 64


class Command(BaseCommand):
    help = "Play games between bots, without a database. The same seed gives the same games."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        # Numbers arrive as text, so that a bad one gets one sentence and not a page of usage.
        parser.add_argument("game", help=" or ".join(GAMES))
        parser.add_argument("--players", help=f"as many as --bots names, or else {planning.USUAL_PLAYERS}")
        parser.add_argument("--games", default=100, help="how many to play (100)")
        parser.add_argument("--seed", default=1, help="a whole number (1)")
        bots = f"{', '.join(Level)}, or the import path of your own function, such as examples.bot:decide"
        parser.add_argument("--bots", help=f"one for all, or one a seat between commas: {bots}")
        parser.add_argument("--jobs", default=1, help="processes to play in; the results are the same (1)")
        parser.add_argument(
            "--correspondence", action="store_true", help="play Jaliz as people over days do, and count the waits"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        added = set()
        for game in GAMES.values():
            group = parser.add_argument_group(f"options of {game.key}")
            for name, flag in planning.flags(game).items():
                if name not in added:
                    action = "store_true" if flag.is_switch else "store"
                    group.add_argument(planning.dashed(name), action=action, default=None, help=flag.help)
                    added.add(name)

    def handle(self, *args: Any, **given: Any) -> None:
        names = [name for game in GAMES.values() for name in planning.flags(game)]
        typed = {name: given[name] for name in names if given[name] is not None}
        try:
            plan = planning.plan(given["game"], given["players"], given["bots"], given["seed"], typed)
            games = planning.whole_number("games", given["games"], 1, MOST_GAMES)
            jobs = planning.whole_number("jobs", given["jobs"], 1, MOST_JOBS)
            if given["correspondence"]:
                planning.check_correspondence(plan)
        except planning.Unplayable as error:
            raise CommandError(error) from None
        began = time.perf_counter()
        if given["correspondence"]:
            compared = self._play(correspondence.compare, plan, games, jobs)
            figures = report(plan, [game.played for game in compared], time.perf_counter() - began)
            figures |= correspondence.report(compared)
        else:
            has_own = any(isinstance(bot, own_bots.OwnBot) for bot in plan.bots)
            played = self._play(own_bots.play if has_own else play, plan, games, jobs)
            figures = report(plan, played, time.perf_counter() - began)
        self.stdout.write(json.dumps(figures) if given["json"] else "\n".join(_as_lines(figures)))
        if unfinished := games - figures["finished"]:
            raise CommandError(f"{unfinished} of {games} games did not finish.")

    def _play(self, one: Callable[[Plan, int], GameT], plan: Plan, games: int, jobs: int) -> list[GameT]:
        played: list[GameT] = []
        try:
            self._progress(f"0 of {games} games")
            for game in play_series(one, plan, games, jobs):
                played.append(game)
                self._progress(f"{len(played)} of {games} games")
        except own_bots.BotFailed as failure:
            raise CommandError(failure) from None
        except KeyboardInterrupt:
            raise CommandError(f"Stopped after {len(played)} of {games} games.", returncode=130) from None
        finally:
            self._progress("")
        return played

    def _progress(self, text: str) -> None:
        if self.stderr.isatty():
            self.stderr.write(f"\r\x1b[K{text}", style_func=str, ending="")
            self.stderr.flush()


def _as_lines(figures: dict[str, Any], indent: str = "") -> list[str]:
    lines = []
    for name, value in figures.items():
        label = indent + name.replace("_", " ")
        if isinstance(value, dict) and "share" in value:
            lines.append(f"{label:<26}{value['share']:.1%} (95% interval: {value['low']:.1%} to {value['high']:.1%})")
        elif isinstance(value, dict):
            lines += [label, *_as_lines(value, indent + "  ")]
        elif value is not None:
            lines.append(f"{label:<26}{', '.join(map(str, value)) if isinstance(value, list | tuple) else value}")
    return lines
