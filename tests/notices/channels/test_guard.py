"""The guard against the site's own network: as a pure function, and against servers that these tests start."""

import pytest

from games.notices.channels import addresses, transport
from games.notices.channels.contract import Request, TryLater
from tests.services.certificates import Certificate
from tests.services.channels import ChannelServer


@pytest.mark.parametrize(
    "host",
    [
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.169.254",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "[::1]",
        "[::]",
        "[fd00::1]",
        "[fe80::1]",
        "[::ffff:10.0.0.1]",
        "[64:ff9b::a00:1]",
        "2130706433",
        "0x7f.1",
        "0177.0.0.1",
        "127.1",
        "localhost",
        "a.localhost",
        "redis",
        "printer.local",
        "db.internal",
        "jaliz.example.org",
    ],
)
def test_an_address_on_the_sites_own_network_is_refused(settings, host):
    settings.SITE_URL = "https://jaliz.example.org"
    assert "private network" in addresses.fault(f"https://{host}/topic")


@pytest.mark.parametrize(
    "url",
    [
        "http://ntfy.example/a",
        "ftp://ntfy.example/a",
        "https://name:word@ntfy.example/a",
        "https://ntfy.lan\\@ntfy.example/a",
        "https://ntfy.example:99999/a",
        "https://ntfy.example/a\r\nHost: b",
        "https://[:]/a",
        "https://localhost./a",
        "https://ntfy.example/" + "a" * 1000,
    ],
)
def test_an_address_that_is_not_plain_https_is_refused(url):
    assert addresses.fault(url)


def test_a_named_host_is_allowed_only_on_its_own_port(settings):
    settings.WEBHOOK_HOSTS = ["ntfy.lan", "10.0.0.5:8080"]
    allowed = ["https://ntfy.example/a", "http://ntfy.lan/a", "https://ntfy.lan:443/a", "http://10.0.0.5:8080/a"]
    refused = ["http://ntfy.lan:6379/a", "http://10.0.0.5/a", "http://a.ntfy.lan/a"]
    assert [url for url in allowed + refused if not addresses.fault(url)] == allowed


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_name_that_passes_but_resolves_to_loopback_is_never_connected_to(monkeypatch, host):
    monkeypatch.setattr(addresses, "fault", lambda url: "")
    with ChannelServer() as server, pytest.raises(TryLater, match="private"):
        transport.post(Request.of_json(server.url.replace("127.0.0.1", host), {}))
    assert not server.received


def test_a_redirect_is_not_followed(server):
    server.answer(307, Location=f"{server.url}/elsewhere")
    assert transport.post(Request.of_json(server.url, {})).status == 307
    assert len(server.received) == 1


def test_a_players_address_is_sent_through_no_proxy(server, monkeypatch):
    with ChannelServer() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        transport.post(Request.of_json(server.url, {}))
    assert server.received and not proxy.received


def test_a_certificate_that_nobody_vouches_for_is_refused(settings, tmp_path):
    with ChannelServer(Certificate(tmp_path)) as server, pytest.raises(TryLater, match="SSLError"):
        settings.WEBHOOK_HOSTS = [server.host]
        transport.post(Request.of_json(server.url, {}))
    assert not server.received


def test_an_answer_without_end_is_read_only_in_part(server):
    def flood(handler):
        handler.wfile.write(b"HTTP/1.1 302 Found\r\nLocation: /\r\n\r\n")
        while not server.closing.is_set():
            handler.wfile.write(b"x" * 65536)

    server.script.append(flood)
    assert len(transport.post(Request.of_json(server.url, {})).body) == transport.MOST_BYTES


def test_a_server_that_drips_its_answer_is_cut_off(server):
    def drip(handler):
        while not server.closing.wait(0.02):
            handler.wfile.write(b"H")

    server.script.append(drip)
    with pytest.raises(TryLater):
        transport.post(Request.of_json(server.url, {}), seconds=0.2)
