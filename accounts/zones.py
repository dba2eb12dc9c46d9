"""The time zones that a player can choose from."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.core import get_global
from babel.dates import get_timezone_location
from django.http import HttpRequest
from django.utils.translation import get_language, gettext

_REGIONS = {"Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific"}


@cache
def offered() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if zone.partition("/")[0] in _REGIONS)]


@cache
def names_of(zone: str) -> list[str]:
    """All that a zone is called, such as Asia/Calcutta and Asia/Kolkata, with Unicode's choice first."""
    aliases = get_global("zone_aliases")
    main = aliases.get(zone, zone)
    same = [each for each in offered() if aliases.get(each, each) == main]
    return sorted(same, key=lambda each: each != main) or [zone]


def distinct(kept: str) -> list[str]:
    """One name for each time zone, using the name `kept` for the zone that it belongs to."""
    return list({names_of(zone)[0] for zone in offered()} - set(names_of(kept)) | {kept})


def label(zone: str) -> str:
    """The zone's city, in the reader's language."""
    return gettext("Universal time") if zone == "UTC" else _city(zone, (get_language() or "en").partition("-")[0])


@cache
def _city(zone: str, language: str) -> str:
    return get_timezone_location(ZoneInfo(zone), language, return_city=True)


def of_browser(request: HttpRequest) -> str:
    """The time zone that `site.js` has put in a cookie, or nothing if it is not one that we offer."""
    reported = request.COOKIES.get("time_zone", "")
    return reported if reported and reported in offered() else ""
