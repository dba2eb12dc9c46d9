"""What `jaliz serve`, `web`, `worker`, `bots`, `mail` and `beat` do."""

import logging
import os
import shlex
import sys
from functools import partial
from pathlib import Path

from django.conf import settings

from jaliz_site import environment, queues
from jaliz_site.ops.processes import network, startup, webserver, workers
from jaliz_site.ops.processes.supervisor import Supervisor, exit_on_signals

logger = logging.getLogger(__name__)


def serve(host: str, port: int) -> None:
    exit_on_signals()
    address = network.free_address(host, port)
    # Settings are read once, so what follows from the arguments goes into the environment before Django loads.
    if not environment.text("SITE_URL"):
        os.environ["SITE_URL"] = f"http://{environment.bracketed(network.name_for_links(host, address))}:{port}"
        if not address.is_loopback:
            os.environ.setdefault("JALIZ_LOCAL_NETWORK", "1")
    startup.claim_data_folder()
    startup.load(migrate=True, for_forking=True)
    supervisor = Supervisor(
        {
            "web server": partial(webserver.run, str(address), port),
            "worker": partial(workers.work, queues.TABLES, queues.BOTS, with_scheduler=True),
            "mail sender": partial(workers.work, queues.MAIL),
            "channel sender": workers.work_on_threads,
        }
    )
    supervisor.run(is_ready=partial(network.is_listening, address, port), on_ready=partial(_welcome, host, port))


def web(host: str, port: int) -> None:
    address = network.free_address(host, port)
    _load_one_part(for_forking=True)
    webserver.run(str(address), port)


def worker(no_mail: bool = False) -> None:
    _load_one_part()
    jobs = {"worker": partial(workers.work, queues.TABLES), "channel sender": workers.work_on_threads}
    if not no_mail:
        jobs["mail sender"] = partial(workers.work, queues.MAIL)
    Supervisor(jobs).run(is_ready=lambda: True, on_ready=partial(logger.info, "Running: %s", ", ".join(jobs)))


def mail() -> None:
    _load_one_part()
    logger.info("Running: mail sender")
    workers.work(queues.MAIL)


def bots() -> None:
    _load_one_part()
    logger.info("Running: bots")
    workers.work(queues.BOTS)


def beat() -> None:
    _load_one_part()
    logger.info("Sweeping every %s s", settings.SWEEP_SECONDS)
    workers.schedule()


def _load_one_part(*, for_forking: bool = False) -> None:
    exit_on_signals()
    if not environment.text("SITE_URL"):
        raise environment.BadSetting("SITE_URL", "must be set when the processes run apart, for the links in mail.")
    startup.load(migrate=False, for_forking=for_forking)


def _welcome(host: str, port: int) -> None:
    listening = f"{environment.bracketed(host)}:{port}"
    lines = [
        f"Jaliz is at {settings.SITE_URL}/"
        + ("" if settings.SITE_URL.endswith(listening) else f" (listening on {listening})"),
        f"  Data:  {settings.DATA_DIR}",
        f"  Mail:  printed here, and kept in {settings.EMAIL_FILE_PATH} (set EMAIL_URL to send it)"
        if settings.MAIL_IS_LOCAL
        else f"  Mail:  sent through {settings.EMAIL_HOST}",
        f"  Admin: make the first one with `{_own_command()} createsuperuser`",
        "Ctrl-C stops it.",
    ]
    print(*lines, sep="\n", flush=True)


def _own_command() -> str:
    """The command that reaches this same site from another shell in the same folder."""
    prefix = f"JALIZ_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} " if environment.text("JALIZ_DATA_DIR") else ""
    prefix += "DATABASE_URL=… " if environment.text("DATABASE_URL") else ""
    words = [Path(sys.executable), environment.ASSETS / "manage.py"] if environment.IS_CHECKOUT else [Path(sys.argv[0])]
    if words[0].suffix == ".py":
        words = [Path(sys.executable).with_name("jaliz")]
    here = Path.cwd()
    return prefix + shlex.join(str(word.relative_to(here) if word.is_relative_to(here) else word) for word in words)
