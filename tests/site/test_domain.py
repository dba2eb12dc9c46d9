"""`jaliz serve --domain`. Everything listens on loopback, and no name but localhost's is used."""

import errno
import socket
import ssl
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest

from jaliz_site.ops.processes.caddy import Caddy
from tests.services.environment import ROOT, free_port, wait_until
from tests.services.pebble import pebble
from tests.services.site import Site

pytestmark = pytest.mark.caddy
NAME = "games.localhost"
QUICK_TO_RENEW = (
    f"import sys; sys.path.insert(0, {str(ROOT)!r}); from jaliz_site.ops import cli; "
    "from jaliz_site.ops.processes import caddy; caddy.RENEWAL_CHECKED_EVERY = '1s'; cli.main()"
)


def refusal(domain="localhost", port=None, http_port=None):
    with pytest.raises(SystemExit) as stopped:
        Caddy.for_arguments(domain, "127.0.0.1", port or free_port(), http_port)
    (line,) = str(stopped.value).splitlines()
    return line


@pytest.mark.parametrize("typed", ["two words.localhost", "localhost:8443", "127.0.0.1", "a.localhost/x", "}", "."])
def test_a_domain_must_be_a_name_alone(typed):
    assert "--domain must be a name" in refusal(typed)


def test_a_domain_may_be_pasted_as_an_address():
    assert Caddy.for_arguments(" HTTPS://Games.Localhost/ ", None, free_port(), None).domain == NAME


def test_a_missing_caddy_a_taken_port_and_a_missing_right_each_get_their_cure(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        assert "disable --now caddy), or choose another with --http-port" in refusal(http_port=holder.getsockname()[1])

    def forbid():
        raise OSError(errno.EACCES, "Permission denied")

    create_server = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at, **options: forbid() if at[1] else create_server(at))
    assert "systemd unit" in refusal()
    monkeypatch.setenv("PATH", "")
    assert "apt install caddy" in refusal()


def test_a_name_with_no_address_is_said(monkeypatch):
    def no_such_name(*_args, **_options):
        raise socket.gaierror

    caddy = Caddy("games.example", "127.0.0.1", free_port(), free_port())
    monkeypatch.setattr(socket, "getaddrinfo", no_such_name)
    assert "A record" in caddy.name_trouble()


def test_a_name_that_leads_where_the_site_is_not_is_said(monkeypatch):
    caddy, look_up = Caddy("games.example", "127.0.0.1", free_port(), free_port()), socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _name, *rest, **options: look_up("127.0.0.1", *rest, **options))
    assert "leads to 127.0.0.1, where this site does not answer" in caddy.name_trouble()


@pytest.mark.slow
@pytest.mark.pebble
def test_it_gets_a_certificate_renews_it_and_takes_caddy_along_when_it_is_killed(tmp_path):
    with pebble(tmp_path / "pebble", seconds_valid=15) as authority:
        trust = {"JALIZ_ACME_URL": authority.url, "SSL_CERT_FILE": authority.own_certificate}
        site = Site(tmp_path / "site", jaliz=[sys.executable, "-c", QUICK_TO_RENEW], **trust).migrated()
        http_port, context = free_port(), ssl.create_default_context(cadata=authority.root)
        site.web.command += ["--domain", NAME, "--http-port", str(http_port)]

        def serial_number():
            with (
                suppress(OSError),
                socket.create_connection(("127.0.0.1", site.port)) as plain,
                context.wrap_socket(plain, server_hostname=NAME) as secure,
            ):
                return secure.getpeercert()["serialNumber"]

        def ask_plainly(path):
            with closing(HTTPConnection("127.0.0.1", http_port)) as connection:
                connection.request("GET", path, headers={"Host": NAME})
                return connection.getresponse()

        site.web.start()
        try:
            first = site.web.wait_for(serial_number, "a certificate")
            site.web.wait_for(lambda: f"Jaliz is at https://{NAME}:{site.port}/" in site.output(), "the welcome")
            assert list(site.data_dir.glob(f"caddy/certificates/*/{NAME}/{NAME}.key"))
            assert ask_plainly("/rules/").headers["Location"] == f"https://{NAME}:{site.port}/rules/"
            token = (site.data_dir / "caddy/Caddyfile").read_text().partition("respond /")[2].split()[0]
            assert not Caddy(NAME, None, site.port, http_port, token=token)._leads_elsewhere("127.0.0.1")
            site.web.wait_for(lambda: serial_number() not in (None, first), "a new certificate")

            site.web.popen.kill()
            wait_until(lambda: not site.web.pids(), "the orphans to go")
        finally:
            site.kill()
