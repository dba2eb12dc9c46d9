"""The time zones that a player can choose from."""

from functools import cache
from zoneinfo import available_timezones

_REGIONS = {"Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific"}


@cache
def offered() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if zone.partition("/")[0] in _REGIONS)]


def guessed(reported: str | None) -> str:
    """What a browser reported, if we know it. A guess is never worth an error."""
    return reported if reported and reported in offered() else "UTC"
