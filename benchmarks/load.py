"""Many players at once, the memory of the one-command site, and the time that it takes to come back."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random
from statistics import quantiles
from typing import Any, Final

from benchmarks.client import Connection, ScriptedGame
from benchmarks.sites import Bench
from games.bots.contract import Level
from games.bots.jaliz import POLICIES
from games.bots.simulation.runner import BotTable, Plan
from games.rules.contract import TABLE
from games.rules.jaliz import Options
from tests.rules.jaliz.build import crowded_market
from tests.services.smtp import SmtpServer

PLAYERS: Final = 200
SECONDS: Final = 20
THINKING: Final = (0.0, 5.0)
"""The mean pauses between a player's moves: none, to find the limit; and a quick live game's."""


def throughput(bench: Bench) -> dict[str, Any]:
    """Each player has a table of their own, and workers send the mail. Any refusal or error ends the run."""
    with SmtpServer() as smtp:
        staged = bench.staged(PLAYERS, moves=70, whole=True, web_processes=2, EMAIL_URL=smtp.url)
        figures: dict[str, Any] = {}
        for pause in sorted(THINKING, reverse=True):
            figures[f"pausing {pause:g} s"] = _crowd(staged.site.port, staged.games, pause)
        figures["pss_megabytes"] = {name: round(each.pss_megabytes()) for name, each in staged.site.processes.items()}
        staged.site.kill()
    return figures


def _crowd(port: int, games: list[ScriptedGame], pause: float) -> dict[str, float]:
    started = time.perf_counter()

    def play(number: int) -> list[float]:
        game, rng, seconds = games[number], Random(number), []
        with closing(Connection(port)) as game.connection:
            time.sleep(rng.uniform(0, pause))
            while game.left and time.perf_counter() < started + SECONDS:
                seconds.append(game.move().seconds)
                time.sleep(max(0, min(rng.uniform(0, 2 * pause), started + SECONDS - time.perf_counter())))
        return seconds

    with ThreadPoolExecutor(len(games)) as pool:
        times = [took for seconds in pool.map(play, range(len(games))) for took in seconds]
    cuts = quantiles(times, n=100)
    rate = len(times) / (time.perf_counter() - started)
    return {"moves_a_second": round(rate), "p50_ms": round(cuts[49] * 1000), "p99_ms": round(cuts[98] * 1000)}


def restart(bench: Bench) -> float:
    """The worst of five times from the command to the first page."""
    site, times = bench.staged(1, whole=True).site, []
    for _ in range(5):
        site.kill()
        started = time.perf_counter()
        site.web.start()
        site.web.wait_for(lambda: _first_page(site.port), "the first page")
        times.append(time.perf_counter() - started)
    site.kill()
    return round(max(times), 2)


def _first_page(port: int) -> bool:
    with closing(Connection(port)) as connection, suppress(OSError):
        return connection.ask("/").status == 200
    return False


def slowest_decisions() -> dict[str, float]:
    """The strong Jaliz bot's longest thought, in seconds of one core."""

    def timed(work: Any, *arguments: Any) -> float:
        started = time.process_time()
        work(*arguments)
        return time.process_time() - started

    played = []
    for number, seats in enumerate((3, 4, 5, 6) * 3):
        table = BotTable(Plan("jaliz", Options(advanced=True), (Level.STRONG,) * seats, 1), number)
        while prompts := table.rules.waiting_for(table.state):
            played.append(timed(table.step) * (prompts[0].actor != TABLE))
    crowded = [
        timed(POLICIES.decide, Level.STRONG, game.view(0), game.prompts[0], Random(0))
        for game in map(crowded_market, range(1, 8))
    ]
    return {"in_play": round(max(played), 2), "facing_18_offers": round(max(crowded), 2)}
