"""SSRF checks on a player's URL that need no DNS look-up. `transport` also checks what the name resolves to."""

import ipaddress
import re
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from jaliz_site import environment

LONGEST = 1000
_LOCAL_NAME = re.compile(r"[^.]*|.*\.(localhost|local|lan|internal|home\.arpa)")
# Narrow enough that every parser agrees on the host: no password, backslash, space or escape before the path.
_SHAPE = re.compile(r"https?://([a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\])(:[0-9]{1,5})?([/?][!-~]*)?", re.I | re.A)


def is_allowed_by_name(url: str) -> bool:
    """Whether the operator has named this host. Named without a port, it is allowed only on the usual one."""
    if not _SHAPE.fullmatch(url):
        return False
    parts = urlsplit(url)
    host, port = environment.bracketed(parts.hostname or ""), parts.port
    usual = 443 if parts.scheme == "https" else 80
    return f"{host}:{port or usual}" in settings.WEBHOOK_HOSTS or (
        port in (None, usual) and host in settings.WEBHOOK_HOSTS
    )


def fault(url: str) -> str:
    """Validate a player's URL, also against SSRF. Returns the translated error, or "" if it is allowed."""
    try:
        parts = urlsplit(url)
        is_sound = len(url) <= LONGEST and _SHAPE.fullmatch(url) and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        return _("That is not a web address. Copy the whole of it, and paste it here.")
    if is_allowed_by_name(url):
        return ""
    if _is_private(parts.hostname or ""):
        return _("That address is on a private network. The people who run this site can allow it.")
    return "" if parts.scheme == "https" else _("The address must begin with https://.")


def _is_private(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        # A name that ends in a number is an IP address in disguise, such as 0x7f.1.
        is_numeric = host.rpartition(".")[2][:1].isdecimal()
        return is_numeric or bool(_LOCAL_NAME.fullmatch(host)) or host == urlsplit(settings.SITE_URL).hostname
    address = getattr(address, "ipv4_mapped", None) or address
    return not address.is_global or address.is_multicast or address.is_reserved
