"""Pebble, a certificate authority for tests. It listens on loopback, and grants every name without connecting to it."""

import json
import ssl
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from typing import NamedTuple

from tests.services.certificates import Certificate
from tests.services.environment import clean_environment, free_port, is_listening
from tests.services.process import Process


class Authority(NamedTuple):
    url: str
    own_certificate: str
    """The file that a client of its API must trust."""
    root: str
    """What signs the certificates that it issues."""


@contextmanager
def pebble(folder, seconds_valid):
    folder.mkdir()
    own, port, management_port = Certificate(folder), free_port(), free_port()
    config = {
        "listenAddress": f"127.0.0.1:{port}",
        "managementListenAddress": f"127.0.0.1:{management_port}",
        "certificate": str(own.file),
        "privateKey": str(own.key),
        "certificateValidityPeriod": seconds_valid,
    }
    (folder / "config.json").write_text(json.dumps({"pebble": config}))
    environment = clean_environment(PEBBLE_VA_ALWAYS_VALID=1, PEBBLE_VA_NOSLEEP=1, PEBBLE_WFE_NONCEREJECT=0)
    process = Process(["pebble", "-config", folder / "config.json"], folder / "log", env=environment)
    process.start()
    try:
        process.wait_for(lambda: is_listening(port) and is_listening(management_port), "Pebble to start")
        context = ssl.create_default_context(cafile=own.file)
        with closing(HTTPSConnection("127.0.0.1", management_port, context=context)) as connection:
            connection.request("GET", "/roots/0")
            root = connection.getresponse().read().decode()
        yield Authority(f"https://127.0.0.1:{port}/dir", str(own.file), root)
    finally:
        process.kill()
