"""The address to listen on, and the one that other devices can reach."""

import errno
import fcntl
import socket
import struct
import sys
import time
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

Address = IPv4Address | IPv6Address

SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921


def free_address(host: str, port: int, *, option: str = "--port", is_for_caddy: bool = False) -> Address:
    """Resolve the host and check that the port is free. Granian would silently share it with another Granian."""
    try:
        found = socket.getaddrinfo(host.strip().strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise SystemExit(f"jaliz: --host {host!r} is not an address of this machine.") from None
    family, _, _, _, place = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    # The processes of a site that was just killed take a moment to let go.
    patience = time.monotonic() + 1
    while True:
        try:
            socket.create_server(place, family=family).close()
            return ip_address(place[0])
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() > patience:
                raise SystemExit(f"jaliz: {_explanation(error, host, port, option, is_for_caddy)}") from None
        time.sleep(0.05)


def spare_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _explanation(error: OSError, host: str, port: int, option: str, is_for_caddy: bool) -> str:
    if error.errno == errno.EADDRINUSE:
        likely = " (for Caddy's own service: systemctl disable --now caddy)" if is_for_caddy else ""
        return f"port {port} is already in use. Stop what is using it{likely}, or choose another with {option}."
    if error.errno == errno.EACCES:
        unit = "Start the site by its systemd unit, which grants them, or choose" if is_for_caddy else "Choose"
        return f"port {port} needs privileges. {unit} one above 1023 with {option}."
    return f"--host {host!r} is not an address of this machine."


def is_listening(host: str, port: int) -> bool:
    address = ip_address(host)
    loopback = "127.0.0.1" if address.version == 4 else "::1"
    try:
        socket.create_connection((loopback if address.is_unspecified else str(address), port), timeout=1).close()
    except OSError:
        return False
    return True


def name_for_links(host: str, address: Address) -> str:
    if not address.is_unspecified:
        return host.strip().strip("[]")
    return best_local_address(_interface_addresses(), _default_interface())


def best_local_address(addresses: dict[str, IPv4Address], default_interface: str | None) -> str:
    """This machine's LAN address: the default route's, or else the likeliest to be a home network's and not a VPN's."""
    usable = {name: found for name, found in addresses.items() if not (found.is_loopback or found.is_link_local)}
    ranked = sorted(usable, key=lambda name: (name != default_interface, not str(usable[name]).startswith("192.168.")))
    return str(usable[ranked[0]]) if ranked else "localhost"


def _interface_addresses() -> dict[str, IPv4Address]:
    addresses = {}
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            with suppress(OSError):
                answer = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("256s", name.encode()))
                addresses[name] = IPv4Address(answer[20:24])
    return addresses


def _default_interface() -> str | None:
    with suppress(OSError):
        for route in Path("/proc/net/route").read_text().splitlines():
            name, destination, *_ = route.split()
            if destination == "00000000":
                return name
    return None
