"""Checks reviews against the truth: whether their advice does better on new deals, and whom they find fault with."""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from itertools import count, islice
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from games.bots.contract import Level
from games.bots.simulation.runner import BotTable, Plan
from games.catalog import GAMES, Game
from games.learning import decisions
from games.learning.analysis import Analysis, Decision, Finding, Progress, read_line, view_in
from games.learning.playouts import play_out
from games.rules.contract import Action

SEATS = {"jaliz": 4, "golf": 2}
FRESH_DEALS = {"jaliz": 16, "golf": 200}
"""For each criticised decision. Jaliz is then played to the end of the game, which the review itself does not do."""


class WatchedTable(BotTable):
    """A game between bots that notes the decisions of its first bot."""

    def __init__(self, plan: Plan, number: int) -> None:
        super().__init__(plan, number)
        self.game, self.seat = GAMES[plan.game], number % len(plan.bots)
        self.decisions: list[Decision] = []

    def act(self, actor: int, action: Action) -> None:
        if actor == self.seat:
            view = self.rules.view(self.state, actor)
            decisions.add(self.game, self.decisions, self.actions + 1, view, action, self.actions)
        super().act(actor, action)


def true_gain(game: Game, seat: int, fault: Finding) -> float:
    """How much better the advice does than the move made, on deals that the review never saw."""
    view = view_in(game, fault.position, seat)

    def mean_lead(line: tuple[str, ...]) -> float:
        deals = (f"check:{fault.position}:{deal}" for deal in range(FRESH_DEALS[game.key]))
        whole = game.key == "jaliz"
        return fmean(play_out(game, view, seat, read_line(game, line), deal, to_the_end=whole).lead for deal in deals)

    return mean_lead(fault.other) - mean_lead((fault.made,))


def reviewed_games(key: str, level: Level, seed: int) -> Iterator[dict[str, Any]]:
    """Games of one bot of this level against normal ones, each with its review."""
    game = GAMES[key]
    plan = Plan(key, game.rules.options_type(), (level, *[Level.NORMAL] * (SEATS[key] - 1)), seed)
    for number in count():
        table = WatchedTable(plan, number)
        while table.step():
            pass
        began = time.process_time()
        verdict = Analysis(game, table.seat, Progress(table.decisions)).finish()
        yield {
            "seconds": round(time.process_time() - began, 1),
            "praised": verdict.best is not None,
            "claimed": [fault.points for fault in verdict.faults],
            "true": [round(true_gain(game, table.seat, fault), 2) for fault in verdict.faults],
        }


def summary(games: list[dict[str, Any]]) -> dict[str, Any]:
    claimed, true = ([points for game in games for points in game[name]] for name in ("claimed", "true"))
    figures = {
        "games": len(games),
        "games_with_a_fault": sum(bool(game["claimed"]) for game in games),
        "games_with_a_best_move": sum(game["praised"] for game in games),
        "criticised_decisions": len(true),
        "mean_cpu_seconds": round(fmean(game["seconds"] for game in games), 1),
        "most_cpu_seconds": max(game["seconds"] for game in games),
    }
    if len(true) > 1:
        figures["mean_points_claimed"] = round(fmean(claimed), 2)
        figures["mean_points_on_fresh_deals"] = round(fmean(true), 2)
        figures["its_95_percent_margin"] = round(1.96 * stdev(true) / sqrt(len(true)), 2)
        figures["better_on_fresh_deals"] = sum(points > 0 for points in true)
        figures["worse_on_fresh_deals"] = sum(points < 0 for points in true)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(GAMES))
    parser.add_argument("level", type=Level, choices=list(Level), help="the bot whose games are reviewed")
    parser.add_argument("--games", type=int, default=80)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    games = []
    for game in islice(reviewed_games(given.game, given.level, given.seed), given.games):
        games.append(game)
        print(json.dumps(game), file=sys.stderr, flush=True)
    print(json.dumps(summary(games), indent=2))


if __name__ == "__main__":
    main()
