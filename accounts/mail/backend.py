"""Django's SMTP backend, greeting the relay with the site's own host name and not the machine's."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail.backends import smtp


def greeting_name() -> str:
    """A full domain name or an address literal, as RFC 5321 asks. Strict relays refuse anything else."""
    host = urlsplit(settings.SITE_URL).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host if "." in host else "[127.0.0.1]"
    return f"[IPv6:{address}]" if address.version == 6 else f"[{address}]"


class SmtpBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> Any:
        connect = super().connection_class
        return lambda host, port, **options: connect(host, port, **options | {"local_hostname": greeting_name()})
