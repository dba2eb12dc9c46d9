from typing import NamedTuple


class Finding(NamedTuple):
    """What one check saw. It is a fault if it has a remedy."""

    subject: str
    seen: str
    remedy: str = ""
    to_turn_on: str = ""
    """How to set up an optional part that is not."""


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0]
