"""Loads Django and checks that the settings work, before any process starts to serve."""

import fcntl
import gc
import logging
import multiprocessing
import os
import time
from contextlib import suppress
from importlib import import_module

import django
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connections
from django.template.loader import get_template
from django.urls import get_resolver, reverse
from django.utils import timezone, translation

from jaliz_site import environment, queues, scheduling, wording
from jaliz_site.ops.processes.supervisor import choose_start_method, die_with_parent

PRELOADED_TEMPLATES = ("base.html", "site", "lobby", "tables", "boards", "notices")

logger = logging.getLogger(__name__)


def load(*, migrate: bool, for_forking: bool) -> None:
    choose_start_method()
    # Collecting among objects that will all live for ever is a tenth of the start-up time.
    gc.disable()
    django.setup()
    try:
        _prepare_database(migrate)
    except DatabaseError as error:
        raise environment.unusable_database(error) from None
    _try_redis()
    # Or the first requests could find an empty public site open to sign-ups.
    import_module("jaliz_site.ops.live_settings").refresh()
    get_resolver().url_patterns  # noqa: B018 (imports every view)
    scheduling.periodic_tasks()  # Imports every task.
    if for_forking:
        _load_what_pages_need()
    # A forked process must not inherit a connection; and the collector would copy every shared page by touching it.
    connections.close_all()
    gc.freeze()
    # A page makes thousands of short-lived objects, and by default the collector runs after every 700.
    gc.set_threshold(20_000)
    gc.enable()


def _load_what_pages_need() -> None:
    """Preload templates, boards, URLs and translations before forking, so that the processes share that memory."""
    templates = environment.ASSETS / "templates"
    for name in (file.relative_to(templates) for file in templates.rglob("*.html")):
        if name.parts[0] in PRELOADED_TEMPLATES:
            get_template(str(name))
    import_module("games.boards").boards()
    with translation.override(settings.LANGUAGE_CODE):
        reverse("home")
        wording.moment(timezone.now())


def _prepare_database(migrate: bool) -> None:
    if not import_module("jaliz_site.ops.upgrades").is_needed():  # It needs the models.
        return
    if not migrate:
        raise SystemExit("jaliz: the database is not up to date. Run `jaliz migrate` first.")
    # In a process of its own, since Python would keep the 35 MB that migrating takes for as long as the site runs.
    connections.close_all()
    child = multiprocessing.Process(target=_migrate, daemon=True)
    child.start()
    child.join()
    if child.exitcode:
        raise SystemExit(1)


def _migrate() -> None:
    die_with_parent()
    django.setup()
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except CommandError as error:
        raise SystemExit(f"jaliz: {error}") from None
    except DatabaseError as error:
        raise environment.unusable_database(error) from None
    finally:
        connections.close_all()


def _try_redis() -> None:
    """Check Redis at startup. A refusal, such as a wrong password, is fatal; no answer may be an outage, so warns."""
    if not queues.uses_redis() or (error := queues.redis_trouble()) is None:
        return
    import redis

    if isinstance(error, redis.AuthenticationError) or not isinstance(
        error, redis.ConnectionError | redis.TimeoutError
    ):
        raise environment.BadSetting("REDIS_URL", f"was refused: {str(error).splitlines()[0]}")
    logger.warning("REDIS_URL does not answer, so bots, events and mail will wait until it does: %s", error)


def claim_data_folder() -> None:
    """Refuse to be the second `serve` on a folder. The lock lasts for as long as this process does."""
    lock = os.open(environment.data_dir() / "serve.lock", os.O_RDWR | os.O_CREAT, 0o600)
    # The processes of a site that was just killed take a moment to let go.
    patience = time.monotonic() + 1
    while True:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            break
        except BlockingIOError:
            if time.monotonic() > patience:
                other = os.pread(lock, 300, 0).decode(errors="replace").strip() or "its address is not known"
                raise SystemExit(
                    f"jaliz: another `serve` is using {environment.data_dir()} ({other}), and two would send each "
                    "other's mail with the wrong links. Stop it, or set JALIZ_DATA_DIR to another folder."
                ) from None
            time.sleep(0.05)
    with suppress(OSError):
        os.ftruncate(lock, 0)
        os.write(lock, f"process {os.getpid()}, at {environment.site_url()}".encode())
        (environment.data_dir() / environment.LAST_ADDRESS).write_text(environment.site_url())
