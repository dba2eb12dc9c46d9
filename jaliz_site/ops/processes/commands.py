"""What `jaliz serve`, `web`, `worker`, `bots`, `mail` and `beat` do."""

import logging
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module

from django.conf import settings
from django.db import connections

from jaliz_site import environment, queues
from jaliz_site.ops.processes import network, startup, webserver, workers
from jaliz_site.ops.processes.caddy import Caddy
from jaliz_site.ops.processes.supervisor import Supervisor, exit_on_signals

logger = logging.getLogger(__name__)


def serve(domain: str | None, host: str | None, port: int | None, http_port: int | None) -> None:
    exit_on_signals()
    # Settings are read once, so what follows from the arguments goes into the environment before Django loads.
    if domain := domain or environment.text("JALIZ_DOMAIN"):
        _serve_publicly(Caddy.for_arguments(domain, host, port, http_port))
    elif http_port:
        raise SystemExit("jaliz: --http-port goes with --domain.")
    else:
        _serve_plainly(host or "127.0.0.1", port or 8000)


def _serve_plainly(host: str, port: int) -> None:
    address = network.free_address(host, port)
    if not environment.text("SITE_URL"):
        os.environ["SITE_URL"] = f"http://{environment.bracketed(network.name_for_links(host, address))}:{port}"
        if not address.is_loopback and not environment.text("JALIZ_LOCAL_NETWORK"):
            os.environ["JALIZ_LOCAL_NETWORK"] = "1"
    supervisor = Supervisor(_load_whole_site(str(address), port))
    welcome = _welcome(listening=f"{environment.bracketed(host)}:{port}")
    supervisor.run(partial(network.is_listening, str(address), port), on_ready=partial(print, welcome, flush=True))


def _serve_publicly(caddy: Caddy) -> None:
    os.environ["JALIZ_DOMAIN"] = caddy.domain
    # It differs from Caddy's own where a router or a container forwards port 443 to another.
    os.environ["SITE_URL"] = environment.text("SITE_URL", caddy.url)
    if not environment.site_url().startswith(f"https://{caddy.domain}"):
        raise environment.BadSetting("SITE_URL", f"must be unset, since --domain puts the site at {caddy.url}.")
    supervisor = Supervisor(_load_whole_site("127.0.0.1", caddy.upstream_port) | {"proxy (Caddy)": caddy.run})
    welcome = _welcome()

    def greet() -> None:
        print(welcome, flush=True)
        if trouble := caddy.name_trouble():
            print(f"jaliz: {trouble}", file=sys.stderr, flush=True)

    supervisor.run(lambda: network.is_listening("127.0.0.1", caddy.upstream_port) and caddy.is_listening(), greet)


def _load_whole_site(host: str, port: int) -> dict[str, Callable[[], None]]:
    """Upgrade if need be, load Django, and give the processes to run."""
    startup.claim_data_folder()
    startup.load(migrate=True, for_forking=True)
    return {
        "web server": partial(webserver.run, host, port),
        "worker": partial(workers.work, queues.TABLES, queues.BOTS, with_scheduler=True),
        "mail sender": partial(workers.work, queues.MAIL),
        "channel sender": workers.work_on_threads,
    }


def web(host: str, port: int) -> None:
    address = network.free_address(host, port)
    _load_one_part(for_forking=True)
    if lines := _setup_lines():
        print(*lines, sep="\n", flush=True)
    webserver.run(str(address), port)


def worker(no_mail: bool = False) -> None:
    _load_one_part()
    jobs: dict[str, Callable[[], None]] = {
        "worker": partial(workers.work, queues.TABLES),
        "channel sender": workers.work_on_threads,
    }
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


def _welcome(listening: str = "") -> str:
    where = "" if settings.SITE_URL.endswith(listening) else f" (listening on {listening})"
    if not settings.MAIL_IS_LOCAL:
        mail_goes = f"sent through {settings.EMAIL_HOST}"
    elif import_module("accounts.mail.availability").is_usable():
        mail_goes = f"printed here, and kept in {settings.EMAIL_FILE_PATH} (set EMAIL_URL to send it)"
    else:
        mail_goes = "none (set EMAIL_URL to send it)"
    lines = [f"Jaliz is at {settings.SITE_URL}/{where}", f"  Data:  {settings.DATA_DIR}", f"  Mail:  {mail_goes}"]
    return "\n".join([*lines, *_setup_lines(), "Ctrl-C stops it."])


def _setup_lines() -> list[str]:
    from jaliz_site.ops.owner import setup_link  # It needs the models.

    try:
        if not setup_link.is_needed():
            return []
        return ["To become the site's owner, open this link within two hours. It works once.", f"  {setup_link.make()}"]
    except OSError as error:  # With a full disk, the site can still be read.
        return [f"No link for becoming the site's owner could be made: {error.strerror}."]
    finally:
        connections.close_all()  # A forked process must not inherit one.
