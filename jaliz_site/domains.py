"""Host names: their ASCII form, and whether they are local."""

import ipaddress
import socket

import idna

_LOCAL_SUFFIXES = (".localhost", ".local", ".lan", ".home.arpa")


def to_ascii(domain: str) -> str:
    """IDNA-encode a domain, or raise UnicodeError. Python's own codec would turn straße.de into strasse.de."""
    return domain if domain.isascii() else idna.encode(domain, uts46=True).decode()


def is_local(host: str) -> bool:
    """Whether a host is this machine or on a home network, where no stranger can reach it."""
    try:
        return not ipaddress.ip_address(host.strip("[]")).is_global
    except ValueError:
        # A rented server's own name may well be its public one.
        is_own_name = "." not in host and host == socket.gethostname().lower()
        return host == "localhost" or is_own_name or host.endswith(_LOCAL_SUFFIXES)
