"""Whether this site's mail is sent, printed for the operator, or unavailable."""

from urllib.parse import urlsplit

from django.conf import settings

from jaliz_site import domains


def is_sent() -> bool:
    return not settings.MAIL_IS_LOCAL


def is_printed() -> bool:
    """Mail holds links into accounts, and a public site's log is read by many, so only a local site prints it."""
    hosts = [urlsplit(settings.SITE_URL).hostname or "", *settings.NAMED_HOSTS]
    return settings.MAIL_IS_LOCAL and all(map(domains.is_local, hosts))


def is_usable() -> bool:
    """Whether anybody could read a mail, and so whether it is worth asking for an address."""
    return is_sent() or is_printed()
