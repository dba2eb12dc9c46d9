"""The figures of a series of games."""

from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import Any, Final

import msgspec

from games.bots.contract import Level
from games.bots.simulation.counts import GIFTS, TRADES, counters, has_deals
from games.bots.simulation.runner import Plan, Played
from games.catalog import GAMES

_Z_95: Final = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """The 95% interval of a proportion. Split wins vary less than whole ones, so it errs on the wide side."""
    spread = _Z_95 * (wins * (games - wins) / games + _Z_95**2 / 4) ** 0.5
    centre, scale = wins + _Z_95**2 / 2, games + _Z_95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def win_share(level: Level, played: Sequence[Played]) -> dict[str, float]:
    """The share of games that one bot of a level wins. A shared win is split, and an unfinished game has no winner."""
    wins = sum(
        sum(game.bots[seat] == level for seat in game.result.winners) / len(game.result.winners)
        for game in played
        if game.finished
    )
    bots = played[0].bots.count(level)
    # A level that holds every seat wins every game: there is nothing to estimate.
    low, high = (wins / len(played),) * 2 if bots == len(played[0].bots) else wilson_interval(wins, len(played))
    shares = {"share": wins / len(played), "low": low, "high": high}
    return {name: round(share / bots, 4) for name, share in shares.items()}


def report(plan: Plan, played: Sequence[Played], seconds: float) -> dict[str, Any]:
    """Everything but `actions_per_second` follows from the plan alone."""
    counts: Counter[tuple[str, str]] = Counter()
    for game in played:
        counts.update(game.counts)
    actions = sum(game.actions for game in played)
    figures: dict[str, Any] = {
        "game": plan.game,
        "options": msgspec.to_builtins(plan.options),
        "players": len(plan.bots),
        "bots": [level.value for level in plan.bots],
        "seed": plan.seed,
        "games": len(played),
        "finished": sum(game.finished for game in played),
        "mean_rounds": round(fmean(game.rounds for game in played), 3),
        "mean_score": round(fmean(score.total for game in played for score in game.result.scores), 3),
        "mean_actions": round(actions / len(played), 3),
        "actions_per_second": round(actions / seconds),
        "win_share": {level.value: win_share(level, played) for level in dict.fromkeys(plan.bots)},
    }
    if has_deals(GAMES[plan.game].rules):
        figures["trades_per_game"] = round(counts[TRADES] / len(played), 3)
        figures["gifts_per_game"] = round(counts[GIFTS] / len(played), 3)
    for counter in counters(plan.game, plan.options):
        figures[counter.name] = {str(key): counts[counter.name, key] for key in counter.keys}
    return figures
