"""Runs the system's Caddy in front of the web server, for `serve --domain`. It gets and renews the certificate."""

import ctypes
import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from jaliz_site import domains, environment
from jaliz_site.ops.processes import network

RENEWAL_CHECKED_EVERY = "10m"
_PR_SET_PDEATHSIG = 1

# The access errors are left out of the log, since they quote addresses, and a link's address is its secret.
CADDYFILE = """# `jaliz serve` writes this file at each start.
{{
	admin off
	storage file_system {folder}
	skip_install_trust
	auto_https disable_redirects
	https_port {port}
	http_port {http_port}
	renew_interval {renewal}
	grace_period 2s
	servers {{
		protocols h1 h2
	}}
	log {{
		level ERROR
		format console
		exclude http.log.error http.handlers.reverse_proxy
	}}
}}

https://{domain}:{port} {{
	{bind}
	{tls}
	reverse_proxy 127.0.0.1:{upstream_port} {{
		lb_try_duration 10s
		header_up -*_*
		transport http {{
			keepalive 20s
		}}
	}}
}}
"""
PLAIN_HTTP = """
http://{domain}:{http_port} {{
	{bind}
	route {{
		respond /{token} {token}
		redir {url}{{uri}} 308
	}}
}}
"""


@dataclass
class Caddy:
    domain: str
    host: str | None
    """None listens on every address."""
    port: int
    http_port: int | None
    """None for a local name, which needs no authority and so no plain HTTP."""
    upstream_port: int = field(default_factory=network.spare_port)
    token: str = field(default_factory=lambda: secrets.token_hex(12))

    @classmethod
    def for_arguments(cls, typed: str, host: str | None, port: int | None, http_port: int | None) -> "Caddy":
        """Build from `serve`'s arguments. Exits with one line on a bad domain, a missing Caddy or an unusable port."""
        domain = _domain(typed)
        if shutil.which("caddy") is None:
            raise SystemExit("jaliz: --domain needs Caddy, which is not installed. On Debian: apt install caddy")
        if _is_loopback_name(domain):
            caddy = cls(domain, host or "127.0.0.1", port or 443, http_port)
        else:
            caddy = cls(domain, host, port or 443, http_port or 80)
        if caddy.port == caddy.http_port:
            raise SystemExit("jaliz: --port is that of HTTPS, and must differ from --http-port.")
        address = network.free_address(caddy.host or "0.0.0.0", caddy.port, is_for_caddy=True)
        if caddy.http_port:
            network.free_address(str(address), caddy.http_port, option="--http-port", is_for_caddy=True)
        caddy.host = caddy.host and str(address)
        return caddy

    @property
    def url(self) -> str:
        return f"https://{self.domain}" + ("" if self.port == 443 else f":{self.port}")

    def is_listening(self) -> bool:
        return network.is_listening(self.host or "0.0.0.0", self.port)

    def caddyfile(self, folder: Path) -> str:
        authority = environment.url("JALIZ_ACME_URL", ("https",), "https://ca.example.org/directory")
        values = vars(self) | {
            "folder": json.dumps(str(folder), ensure_ascii=False),
            "url": self.url,
            "http_port": self.http_port or 80,
            "renewal": RENEWAL_CHECKED_EVERY,
            "bind": f"bind {environment.bracketed(self.host)}" if self.host else "",
            "tls": f"tls {{\n\t\tca {json.dumps(authority.geturl())}\n\t}}" if authority else "",
        }
        return (CADDYFILE + (PLAIN_HTTP if self.http_port else "")).format(**values)

    def run(self) -> None:
        folder = environment.data_dir() / "caddy"
        folder.mkdir(mode=0o700, exist_ok=True)
        (folder / "Caddyfile").write_text(self.caddyfile(folder))
        command = ["caddy", "run", "--adapter", "caddyfile", "--config", str(folder / "Caddyfile")]
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder.parent))
        with subprocess.Popen(command, env=os.environ | homes, preexec_fn=_die_with_parent) as process:
            try:
                raise SystemExit(process.wait())
            finally:
                process.terminate()

    def name_trouble(self) -> str:
        """A warning if the domain does not resolve to this Caddy, else "". Not fatal, as DNS may yet propagate."""
        if _is_loopback_name(self.domain):
            return ""
        try:
            found = socket.getaddrinfo(self.domain, None, type=socket.SOCK_STREAM)
        except OSError:
            return f"{self.domain} has no address in DNS. Give it an A record with this server's address."
        elsewhere = sorted(filter(self._leads_elsewhere, {str(entry[4][0]) for entry in found}))
        if not elsewhere:
            return ""
        return (
            f"{self.domain} leads to {', '.join(elsewhere)}, where this site does not answer. "
            "If friends cannot open it, point the name at this server, and open or forward ports 80 and 443."
        )

    def _leads_elsewhere(self, address: str) -> bool:
        try:
            with closing(HTTPConnection(address, self.http_port, timeout=5)) as connection:
                connection.request("GET", f"/{self.token}", headers={"Host": self.domain})
                return connection.getresponse().read(100) != self.token.encode()
        except (OSError, HTTPException):
            return True


def _domain(typed: str) -> str:
    """A name as people paste it, perhaps with a scheme and a closing slash."""
    try:
        domain = domains.to_ascii(re.sub(r"^https?://|[./]+$", "", typed.strip().lower()))
    except UnicodeError:
        domain = ""
    if not re.fullmatch(r"localhost|([a-z0-9-]+\.)+[a-z][a-z0-9-]*", domain):
        raise SystemExit(f"jaliz: --domain must be a name alone, such as games.example.org, not {typed[:80]!r}.")
    return domain


def _is_loopback_name(domain: str) -> bool:
    return domain.rpartition(".")[2] == "localhost"


def _die_with_parent() -> None:
    """Have Linux kill Caddy when its parent dies, so that a killed site does not leave the ports held."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
