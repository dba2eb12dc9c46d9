"""A throwaway PostgreSQL on loopback. As a program, runs a command with TEST_DATABASE_URL pointing at one."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.services.environment import free_port
from tests.services.process import Process


def postgres_programs():
    """The folder that holds initdb, or None. Debian keeps it off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((initdb.parent for initdb in installed), key=lambda folder: float(folder.parent.name), default=None)


class PostgresServer:
    """With `durable`, commits wait for the disk as they do in production: use it to measure."""

    def __init__(self, durable=False):
        programs = postgres_programs()
        if programs is None:
            raise SystemExit("PostgreSQL is not installed: initdb was not found.")
        self.port = free_port()
        self.url = self._url("postgres")
        self.folder = Path(tempfile.mkdtemp(prefix="jaliz-postgres-"))
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        identity = {"user": "nobody", "extra_groups": [], "cwd": self.folder} if os.geteuid() == 0 else {}
        if identity:
            shutil.chown(self.folder, "nobody")
        cluster = self.folder / "cluster"
        initdb = [programs / "initdb", "-D", cluster, "-U", "jaliz", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **identity)
        options = ["-h", "127.0.0.1", "-p", self.port, "-k", "", "-c", f"fsync={'on' if durable else 'off'}"]
        self.process = Process([programs / "postgres", "-D", cluster, *options], self.folder / "log", **identity)

    def _url(self, name):
        return f"postgres://jaliz@127.0.0.1:{self.port}/{name}"

    def _answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True

    def start(self):
        self.process.start()
        self.process.wait_for(self._answers, "PostgreSQL to answer")

    def stop(self):
        """An immediate shutdown: connections are cut, and the next start recovers as from a crash."""
        self.process.stop(signal.SIGQUIT)

    def restart(self):
        self.stop()
        self.start()

    def new_database(self):
        """Make an empty database, and return its DATABASE_URL."""
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    with PostgresServer() as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": server.url}))
