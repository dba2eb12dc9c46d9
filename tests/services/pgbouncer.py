"""PgBouncer on loopback in transaction mode, in front of a throwaway PostgreSQL."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.services.environment import free_port, is_listening
from tests.services.process import Process


def pgbouncer_program():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def pooled_database(postgres):
    """The DATABASE_URL of a new database, by way of the pooler. No two transactions in a row share a connection."""
    port, name = free_port(), postgres.new_database().rpartition("/")[2]
    with tempfile.TemporaryDirectory(prefix="jaliz-pgbouncer-") as scratch:
        folder = Path(scratch)
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n{name} = host=127.0.0.1 port={postgres.port} user=jaliz\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\nserver_reset_query_always = 1\n"
        )
        # It refuses to run as root.
        identity = ["-u", "nobody"] if os.geteuid() == 0 else []
        folder.chmod(0o755)
        process = Process([pgbouncer_program(), *identity, folder / "pgbouncer.ini"], folder / "log")
        process.start()
        try:
            process.wait_for(lambda: is_listening(port), "PgBouncer to listen")
            yield f"postgres://jaliz@127.0.0.1:{port}/{name}"
        finally:
            process.kill()
