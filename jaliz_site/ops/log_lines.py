"""Formats log entries so that they can be pasted into a bug report."""

import logging
import re
from urllib.parse import quote

# PostgreSQL quotes the offending row or statement in its errors, and a table's row holds its seed and every hand.
QUOTED_ROW = re.compile(r"^(DETAIL|CONTEXT|LINE \d+): .*$", re.MULTILINE)
URL_PASSWORD = re.compile(r"(://[^/\s:@]*:)\S+@")
LONG_SEGMENT = re.compile(r"[^/]{16,}")


def is_worth_logging(record: logging.LogRecord) -> bool:
    """A refused move (409) is part of the game."""
    return getattr(record, "status_code", None) != 409


class RedactingFormatter(logging.Formatter):
    """Leaves out passwords, secret addresses and the rows that a database error quotes."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s", "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        request = getattr(record, "request", None)
        if path := getattr(request, "path", ""):
            # Invitations, password resets and unsubscribe links carry their secret in the path.
            match = getattr(request, "resolver_match", None)
            public = f"/{match.route}" if match else LONG_SEGMENT.sub("…", ascii(path)[1:-1])
            for spelling in {path, quote(path), path.encode("unicode_escape").decode()}:
                line = line.replace(f": {spelling}", f": {public}")
        return URL_PASSWORD.sub(r"\1…@", QUOTED_ROW.sub(r"\1: …", line))
