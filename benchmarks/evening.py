"""How many players `jaliz serve` holds on an evening's mix of pages, polls, moves, chat, bots and mail."""

import argparse
import json
import math
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Final

from benchmarks.commits import tree_of
from tests.services.environment import ROOT
from tests.services.site import Site
from tests.services.smtp import SmtpServer

PLAYERS_A_GROUP: Final = 5
MOST_PLAYERS: Final = 2000
MOST_STEPS: Final = 8
CLOSE_ENOUGH: Final = 1.1
P99_MS: Final = 500
SECONDS_LATE: Final = {"bots": 5, "mail": 20}
"""A site that keeps its pages quick by leaving bots or mail undone does not hold its players."""


class Search:
    """Finds one release's limit: half as many players again until it fails, and then halving the gap."""

    def __init__(self, name: str, tree: Path, stack: ExitStack, first: int) -> None:
        self.name, self.first = name, first
        self.smtp = stack.enter_context(SmtpServer())
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="jaliz-evening-"))
        self.site = Site(folder, jaliz=(sys.executable, tree / "manage.py"), EMAIL_URL=self.smtp.url)
        stack.enter_context(self.site)
        self.tables: list[Any] = []
        self.held, self.failed = 0, 0
        self.steps: list[dict[str, Any]] = []

    @property
    def is_done(self) -> bool:
        is_close = bool(self.failed) and self.failed <= max(self.held * CLOSE_ENOUGH, self.held + PLAYERS_A_GROUP)
        return is_close or self.held >= MOST_PLAYERS or len(self.steps) >= MOST_STEPS

    def next_players(self) -> int:
        if self.held and self.failed:
            players = math.sqrt(self.held * self.failed)
        else:
            players = self.held * 1.5 or self.failed / 1.5 or self.first
        return PLAYERS_A_GROUP * max(1, round(min(players, MOST_PLAYERS) / PLAYERS_A_GROUP))

    def step(self, players: int, seconds: int) -> dict[str, Any]:
        groups, file = players // PLAYERS_A_GROUP, self.site.folder / "tables.json"
        if groups > (seated := len(self.tables) // 3):
            self.tables += self.site.call("benchmarks.visitors.seat_groups", seated, groups)
        file.write_text(json.dumps(self.tables[: 3 * groups]))
        mailed = len(self.smtp.messages)
        found = self.site.call("benchmarks.visitors.spend_evening", self.site.port, str(file), seconds)
        keeps_up = all(found["seconds_late"][kind] <= most for kind, most in SECONDS_LATE.items())
        holds = max(found["p99_ms"].values()) < P99_MS and keeps_up and not found["errors"]
        self.held, self.failed = (players, self.failed) if holds else (self.held, players)
        found |= {"mails": len(self.smtp.messages) - mailed, "pss_megabytes": round(self.site.pss_megabytes())}
        self.steps.append({"players": players, "holds": holds, **found})
        return self.steps[-1]


def measure(tell: Callable[[str], None], against: str = "", first: int = 150, seconds: int = 20) -> dict[str, Any]:
    """With `against`, that commit's steps and ours take turns, so that the machine's drift falls on both."""
    with ExitStack() as stack:
        searches = [Search("this tree", ROOT, stack, first)]
        if against:
            searches.append(Search(against, stack.enter_context(tree_of(against)), stack, first))
        while unfinished := [search for search in searches if not search.is_done]:
            for search in unfinished:
                tell(f"  {search.name}: {json.dumps(search.step(search.next_players(), seconds))}")
        for search in searches:
            tell(f"{search.name} holds {search.held} players with p99 under {P99_MS} ms, and not {search.failed}.")
        return {search.name: {"players": search.held, "steps": search.steps} for search in searches}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.evening", description=__doc__)
    parser.add_argument("--against", default="", metavar="COMMIT", help="measure that commit too, in the same run")
    parser.add_argument("--players", type=int, default=150, help="where the search starts (default: %(default)s)")
    parser.add_argument("--seconds", type=int, default=20, help="of each step (default: %(default)s)")
    given = parser.parse_args()
    if not (PLAYERS_A_GROUP <= given.players <= MOST_PLAYERS and 5 <= given.seconds <= 120):
        parser.error(f"--players must be from {PLAYERS_A_GROUP} to {MOST_PLAYERS}, and --seconds from 5 to 120")
    measure(lambda line: print(line, flush=True), given.against, given.players, given.seconds)


if __name__ == "__main__":
    main()
