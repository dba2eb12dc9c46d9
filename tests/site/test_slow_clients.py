"""Clients that stall or stop half-way, against the real web server, alone and behind the shipped Caddyfile."""

import asyncio
import json
import resource
import socket
import ssl
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection

import pytest
from django.http import HttpResponse

from jaliz_site.ops.processes import gateway
from tests.services.caddy import caddy_in_front
from tests.services.environment import free_port
from tests.services.site import ProductionSite, Site

HALF_A_FORM = (
    "POST /accounts/login/ HTTP/1.1\r\nHost: {host}\r\nCookie: csrftoken=" + "c" * 32 + "\r\n"
    "Origin: {origin}\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 200\r\n\r\nlogin=Mi"
)


def stall(stack, connect, origin):
    for _ in range(100):
        connection = stack.enter_context(closing(connect()))
        connection.connect()
        connection.sock.sendall(HALF_A_FORM.format(host=origin.partition("//")[2], origin=origin).encode())


def ask(connect, path, method="GET", body=None, **headers):
    """The timeout is shorter than the time after which a stalled request is dropped."""
    with closing(connect()) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.mark.slow
def test_a_page_is_answered_while_a_hundred_forms_stall_and_a_thousand_connections_idle(tmp_path):
    with Site(tmp_path, JALIZ_PROXY_COUNT=1).migrated() as site, ExitStack() as stack:

        def connect():
            return HTTPConnection("127.0.0.1", site.port, timeout=20)

        stall(stack, connect, site.url)
        for _ in range(min(1030, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 300)):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        assert ask(connect, "/")[0] == 200

        token = {"X-Jaliz-Doctor": site.call("jaliz_site.ops.health.doctor_token")}
        _, said = ask(connect, "/healthz", **token, **{"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": "192.0.2.2"})
        assert json.loads(said)["request"]["counted_address"] == "192.0.2.1"
        assert ask(connect, "/accounts/login/", "POST", **{"Content-Length": "2000000"})[0] == 413


@pytest.mark.slow
@pytest.mark.caddy
def test_the_shipped_caddyfile_serves_the_whole_site_over_https_with_a_closing_slash_in_its_address(tmp_path):
    port = free_port()
    origin = f"https://localhost:{port}"
    site = ProductionSite(tmp_path, SITE_URL=f"{origin}/")
    with site, caddy_in_front(tmp_path / "caddy", f"{origin}/", port, site.port) as root, ExitStack() as stack:
        context = ssl.create_default_context(cafile=root)

        def connect():
            return HTTPSConnection("localhost", port, timeout=20, context=context)

        stall(stack, connect, origin)
        status, page = ask(connect, "/accounts/signup/")
        assert (status, "password1" in page) == (200, True)

        assert "a certificate" in site.run("doctor", check=False).stdout
        site.environment["SSL_CERT_FILE"] = str(root)
        said = site.run("doctor", check=False).stdout
        assert "ok     proxy headers: Rate limits count this machine as 127.0.0.1." in said
        assert "No fault was found." in said


def through_the_gateway(parts, **headers):
    """The status, and the bodies that reached the application. After `parts` the client stays silent."""
    reached, sent, waiting = [], [], list(parts)

    def application(environ, start_response):
        reached.append(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])))
        start_response("200 OK", [])
        return HttpResponse()

    async def receive():
        return waiting.pop(0) if waiting else await asyncio.Future()

    async def send(event):
        sent.append(event)

    scope = {
        "method": "POST",
        "path": "/",
        "raw_path": b"/",
        "query_string": b"",
        "http_version": "1.1",
        "scheme": "http",
    }
    scope |= {"server": ("localhost", 80), "client": ("127.0.0.1", 1)}
    scope["headers"] = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    asyncio.run(gateway.Gateway(application)(scope, receive, send))
    return sent[0]["status"], reached


def part(body, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


@pytest.mark.parametrize(
    ("rest", "status"), [([], 408), ([{"type": "http.disconnect"}], 400), ([part(b"", more=False)], 400)]
)
def test_half_of_a_form_never_reaches_the_site(monkeypatch, rest, status):
    monkeypatch.setattr(gateway, "BODY_SECONDS", 0.05)
    assert through_the_gateway([part(b"a=1"), *rest], content_length="7") == (status, [])


def test_a_form_that_comes_in_chunks_arrives_whole():
    chunks = [part(b"a=1"), part(b"&b=2", more=False)]
    assert through_the_gateway(chunks, transfer_encoding="chunked") == (200, [b"a=1&b=2"])
