"""Asks the running site for its health at SITE_URL, as a visitor would, and checks what the proxy did on the way."""

import json
import socket
import ssl
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from jaliz_site.ops.doctor.finding import Finding, first_line
from jaliz_site.ops.health import doctor_token

# Reserved for documentation (RFC 5737). It is only ever the value of a header.
CLAIMED_ADDRESS = "192.0.2.1"


def check(seconds: int) -> Iterator[Finding]:
    try:
        status, body = _ask(seconds)
    except (OSError, HTTPException) as error:
        yield Finding("address", f"{settings.SITE_URL} does not answer: {first_line(error)}", _remedy_for(error))
        return
    if not (isinstance(body, dict) and "database" in body):
        remedy = "Start `jaliz web`, and have the proxy pass every path on to it. Check SITE_URL for a typing slip."
        yield Finding("address", f"{settings.SITE_URL}/healthz answers {status}, but not as this site does.", remedy)
    elif (arrived := body.get("request")) is None:
        remedy = "Give this command and every process the same SECRET_KEY or JALIZ_DATA_DIR."
        yield Finding("address", f"The site at {settings.SITE_URL} has another secret key.", remedy)
    elif arrived["site_url"] != settings.SITE_URL and not _is_same_machine(arrived["site_url"]):
        remedy = "Give every process the same SITE_URL, and restart them."
        yield Finding("address", f"The web server takes its address to be {arrived['site_url']}.", remedy)
    else:
        yield Finding("address", f"{settings.SITE_URL} leads to this site.")
        yield from list(_proxy_faults(arrived)) or [
            Finding("proxy headers", f"Rate limits count this machine as {arrived['counted_address']}.")
        ]


def _ask(seconds: int) -> tuple[int, Any]:
    site = urlsplit(settings.SITE_URL)
    connection = (HTTPSConnection if site.scheme == "https" else HTTPConnection)(site.netloc, timeout=seconds)
    try:
        connection.request(
            "GET", "/healthz", None, {"X-Jaliz-Doctor": doctor_token(), "X-Forwarded-For": CLAIMED_ADDRESS}
        )
        response = connection.getresponse()
        text = response.read(100_000)
    finally:
        connection.close()
    try:
        return response.status, json.loads(text)
    except ValueError:
        return response.status, None


def _remedy_for(error: Exception) -> str:
    if isinstance(error, socket.gaierror):
        return "Point the name at this server in DNS, or correct SITE_URL."
    if isinstance(error, ssl.SSLError):
        return "Give the proxy a certificate for this name. Caddy gets one if DNS is right and ports 80 and 443 open."
    return "Start the web server and the proxy, open the port in the firewall, and check SITE_URL."


def _is_same_machine(other: str) -> bool:
    """`serve` calls itself 127.0.0.1, where a command with no SITE_URL says localhost."""
    return bool(other.replace("127.0.0.1", "localhost") == settings.SITE_URL.replace("127.0.0.1", "localhost"))


def _proxy_faults(arrived: dict[str, Any]) -> Iterator[Finding]:
    subject, trusted = "proxy headers", arrived["proxy_count"]
    if arrived["host"].lower() != urlsplit(settings.SITE_URL).netloc:
        yield Finding(
            subject, f"Requests arrive for the host {arrived['host']}.", "Have the proxy pass on Host unchanged."
        )
    if settings.SITE_URL.startswith("https:") and not arrived["is_secure"]:
        remedy = "Have the proxy set X-Forwarded-Proto to https."
        yield Finding(subject, "The site cannot tell that HTTPS was used, so every page redirects to itself.", remedy)
    added = len([hop for hop in arrived["forwarded_for"] if hop != CLAIMED_ADDRESS])
    if arrived["counted_address"] == CLAIMED_ADDRESS:
        remedy = f"Set JALIZ_PROXY_COUNT={added}, or have each proxy add the client's address to X-Forwarded-For."
        yield Finding(subject, "A visitor can choose the address that rate limits count.", remedy)
    elif trusted and not added:
        remedy = "Have the proxy add the client's address to X-Forwarded-For."
        yield Finding(subject, "No X-Forwarded-For arrives, so all visitors share one rate limit.", remedy)
    elif added > trusted:
        seen = f"Proxies on the way: {added}. Trusted: {trusted}. So all visitors share one rate limit."
        yield Finding(subject, seen, f"Set JALIZ_PROXY_COUNT={added}.")
