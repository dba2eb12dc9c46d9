"""What the processes that tests start are given: none of the developer's own site settings, and a free port."""

import os
import re
import socket
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE_VARIABLE = re.compile(r"JALIZ_\w+|(DATABASE|REDIS|EMAIL|SITE)_URL|EMAIL_FROM|SECRET_KEY|CELERY_\w+")


def clean_environment(**settings):
    kept = {name: value for name, value in os.environ.items() if not SITE_VARIABLE.fullmatch(name)}
    kept.pop("DJANGO_SETTINGS_MODULE", None)
    return kept | {name: str(value) for name, value in settings.items()}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, what="the condition", seconds=60, every=0.03):
    """Return the first true value of `condition()`. The limit is generous, for it only bounds a failure."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what() if callable(what) else what}")
        time.sleep(every)
    return value
