"""Throwaway sites to measure: the real processes and servers, on loopback, with the probe added."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.client import Connection, ScriptedGame
from tests.services.postgres import PostgresServer, postgres_programs
from tests.services.redis import RedisServer
from tests.services.site import ProductionSite, Site

DATABASES = ("postgres", "sqlite")
PROBED = {"DJANGO_SETTINGS_MODULE": "benchmarks.probe.settings", "JALIZ_RATE_LIMITS": 0}


def has_servers() -> bool:
    return bool(postgres_programs() and shutil.which("redis-server"))


class Staged(NamedTuple):
    site: Any
    connection: Connection
    games: list[ScriptedGame]
    heavy_games: list[ScriptedGame]
    regular: str
    """The session of a player with five games."""
    moderator: str


class Bench:
    """PostgreSQL with Redis, or SQLite with the queue in a folder; both wait for the disk at each commit."""

    def __init__(self, database: str, stack: ExitStack) -> None:
        self.database, self._stack = database, stack
        self.postgres: Any = stack.enter_context(PostgresServer(durable=True)) if database == "postgres" else None
        self.redis: Any = stack.enter_context(RedisServer()) if self.postgres else None

    def site(self, *, whole: bool, web_processes: int = 1, **settings: object) -> Any:
        """Not yet started. A whole one is what an operator would run; any other is the web server alone."""
        folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="jaliz-bench-")))
        settings |= PROBED
        if self.postgres:
            settings |= {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
            settings["JALIZ_WEB_PROCESSES"] = web_processes
        if whole and not self.postgres:
            site = Site(folder, **settings)
        else:
            site = ProductionSite(folder, workers=2 * whole, bots=int(whole), beat=whole, migrate=False, **settings)
        self._stack.callback(site.kill)
        return site

    def staged(
        self, games: int, *, moves: int = 1000, tables: int = 0, heavy: int = 0, whole: bool = False, **more: Any
    ) -> Staged:
        site = self.site(whole=whole, **more)
        made = site.call("benchmarks.probe.stage.for_speed", games, moves, tables, heavy)
        site.start()
        connection = Connection(site.port)
        self._stack.callback(connection.close)
        easy, crowded = ([ScriptedGame(connection, game) for game in made[kind]] for kind in ("games", "heavy_games"))
        return Staged(site, connection, easy, crowded, made["regular"], made["moderator"])


@contextmanager
def bench(database: str) -> Iterator[Bench]:
    with ExitStack() as stack:
        yield Bench(database, stack)
