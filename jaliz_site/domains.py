"""International domain names, in the ASCII form that DNS and SMTP use."""

import idna


def to_ascii(domain: str) -> str:
    """Raises UnicodeError for a name that cannot be written. Python's own codec turns straße.de into strasse.de."""
    return domain if domain.isascii() else idna.encode(domain, uts46=True).decode()
