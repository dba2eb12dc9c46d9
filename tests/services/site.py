"""A whole site as real processes, started by the commands that an operator would type.

with Site(folder) as site:                          # `jaliz serve`
with ProductionSite(folder, workers=2, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url) as site:
    site.processes["worker1"].kill()
    site.start()                                    # starts whatever is not running
"""

import json
import ssl
import subprocess
import sys
import urllib.error
import urllib.request
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.services.environment import ROOT, clean_environment, free_port
from tests.services.process import Process

CHECKOUT = (sys.executable, ROOT / "manage.py")


@cache
def _migrated_database():
    with TemporaryDirectory() as folder:
        site = Site(folder)
        site.run("migrate")
        return (site.data_dir / "jaliz.sqlite3").read_bytes()


class Site:
    """The one-command site. Upper-case keywords are its environment; `jaliz` is the command that runs it."""

    def __init__(self, folder, *, jaliz=CHECKOUT, host="127.0.0.1", **settings):
        self.folder, self.jaliz, self.host = Path(folder), [str(word) for word in jaliz], host
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self.folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = clean_environment(**{"JALIZ_DATA_DIR": self.data_dir, **settings})
        self.processes = {
            name: Process([*self.jaliz, *words], self.folder / f"{name}.log", env=self.environment, cwd=self.folder)
            for name, words in self.commands().items()
        }
        self.web = next(iter(self.processes.values()))

    def migrated(self):
        """The site with a copy of an empty SQLite database, which saves its first start some seconds."""
        self.data_dir.mkdir(mode=0o700, exist_ok=True)
        (self.data_dir / "jaliz.sqlite3").touch(mode=0o600)
        (self.data_dir / "jaliz.sqlite3").write_bytes(_migrated_database())
        return self

    def commands(self):
        return {"serve": ["serve", "--host", self.host, "--port", self.port]}

    def start(self):
        for process in self.processes.values():
            if not process.is_running():
                process.restart()
        self.web.wait_for(lambda: self.health()[0] == 200, "the site to answer")

    def kill(self):
        for process in self.processes.values():
            process.kill()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *exception):
        self.kill()

    def tls(self):
        """The context that trusts this site's certificate. A plain site's trusts nobody, which costs no loading."""
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def health(self):
        """The status and body of /healthz; (None, {}) while nothing listens."""
        try:
            handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=self.tls())
            with urllib.request.build_opener(*handlers).open(f"{self.url}/healthz", timeout=30) as response:
                return response.status, json.load(response)
        except urllib.error.HTTPError as error:
            with error:
                return error.code, json.loads(error.read() or "{}")
        except OSError:
            return None, {}

    def output(self):
        return "".join(process.output() for process in self.processes.values())

    def pss_megabytes(self):
        return sum(process.pss_megabytes() for process in self.processes.values())

    def run(self, *words, check=True):
        """Run `jaliz WORDS` with this site's settings, and return the finished process."""
        command = [*self.jaliz, *map(str, words)]
        done = subprocess.run(
            command, env=self.environment, cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        if check and done.returncode:
            raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
        return done

    def call(self, function, *arguments):
        """Call a function, or its dotted name, in a process with this site's settings. The rest travels as JSON."""
        dotted = function if isinstance(function, str) else f"{function.__module__}.{function.__name__}"
        module, _, name = dotted.rpartition(".")
        code = (
            f"import importlib, json, sys; sys.path.append({str(ROOT)!r}); "
            f"function = importlib.import_module({module!r}).{name}; "
            f"print(); print(json.dumps(function(*json.loads({json.dumps(arguments)!r})), default=str))"
        )
        return json.loads(self.run("shell", "--no-imports", "-c", code).stdout.splitlines()[-1])


class HttpsSite(Site):
    """`serve --domain localhost`: Caddy listens on loopback, with a certificate of its own that it installs nowhere."""

    def __init__(self, folder, **options):
        super().__init__(folder, **options)
        self.url = f"https://localhost:{self.port}"

    def commands(self):
        return {"serve": ["serve", "--domain", "localhost", "--port", self.port]}

    def tls(self):
        return ssl.create_default_context(cafile=self.data_dir / "caddy/pki/authorities/local/root.crt")


class ProductionSite(Site):
    """The processes that deploy/ describes, each on its own: web, worker1…, bots1…, mail1… and beat."""

    def __init__(self, folder, *, workers=1, bots=1, senders=0, beat=True, migrate=True, **options):
        """With no `senders`, each worker brings its own."""
        self.counts, self.has_beat = {"worker": workers, "bots": bots, "mail": senders}, beat
        self._migrated = not migrate
        super().__init__(folder, **options)
        self.environment.setdefault("SITE_URL", self.url)

    def commands(self):
        commands = {"web": ["web", "--host", self.host, "--port", self.port]}
        for name, count in self.counts.items():
            words = [name, "--no-mail"] if name == "worker" and self.counts["mail"] else [name]
            commands |= {f"{name}{number + 1}": words for number in range(count)}
        return commands | ({"beat": ["beat"]} if self.has_beat else {})

    def start(self):
        if not self._migrated:
            self.run("migrate")
            self._migrated = True
        super().start()
