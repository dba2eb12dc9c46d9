"""Caddy on loopback, with the Caddyfile and the start script of deploy/."""

import shutil
from contextlib import contextmanager

from tests.services.environment import ROOT, clean_environment, free_port, is_listening
from tests.services.process import Process

# Only what keeps it to this test: loopback, no admin port, and a certificate of its own that it installs nowhere.
OPTIONS = """{{
	default_bind 127.0.0.1
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	http_port {spare_port}
}}
import {caddyfile}
"""


@contextmanager
def caddy_in_front(folder, site_url, port, upstream_port):
    """Gives the file of the certificate that a client must trust."""
    folder.mkdir()
    (folder / "Caddyfile").write_text(OPTIONS.format(spare_port=free_port(), caddyfile=ROOT / "deploy/Caddyfile"))
    script = shutil.copy(ROOT / "deploy/start-caddy.sh", folder)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), folder)
    environment = clean_environment(SITE_URL=site_url, UPSTREAM=f"127.0.0.1:{upstream_port}", **homes)
    process = Process(["sh", script], folder / "log", env=environment)
    process.start()
    try:
        process.wait_for(lambda: is_listening(port) and "certificate obtained" in process.output(), "Caddy to start")
        yield folder / "caddy/pki/authorities/local/root.crt"
    finally:
        process.kill()
