"""Names, numbers, lists and times as the reader's language writes them.

Everything here gives plain text for the active language and time zone, fit for a page, a mail or a placeholder in a
translated sentence. Templates have the same functions as filters: `{% load wording %}`.
"""

import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import Literal
from zoneinfo import ZoneInfo

import jdatetime
from babel import Locale, dates, lists, numbers
from django.utils import timezone
from django.utils.translation import get_language, gettext

Unit = Literal["minute", "hour", "day"]

_ISOLATE, _LEFT_TO_RIGHT_ISOLATE, _RIGHT_TO_LEFT_ISOLATE, _END_ISOLATE = "\u2068", "\u2066", "\u2067", "\u2069"
_ISOLATES = {"L": _LEFT_TO_RIGHT_ISOLATE, "R": _RIGHT_TO_LEFT_ISOLATE, "AL": _RIGHT_TO_LEFT_ISOLATE}
_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# A paragraph break ends an isolate early, so a name may hold none.
_CONTROLS_AND_BREAKS = {**_DIRECTION_CONTROLS, **dict.fromkeys(map(ord, "\n\r\x1c\x1d\x1e\x85\u2028\u2029"), " ")}
_TO_PERSIAN = str.maketrans("0123456789.%", "۰۱۲۳۴۵۶۷۸۹٫٪")
_TO_LATIN = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩−٫", "01234567890123456789-.")
UNKNOWN_ZONE = ZoneInfo.no_cache("UTC")
"""The active time zone for a reader whose own is not known. Times in it say that they are UTC."""

_SECONDS: dict[Unit, int] = {"minute": 60, "hour": 3600, "day": 86400}


def _language() -> str:
    return (get_language() or "en").partition("-")[0]


@lru_cache
def _locale(language: str) -> Locale:
    return Locale.parse(language)


def _digits(text: str, language: str) -> str:
    return text.translate(_TO_PERSIAN) if language == "fa" else text


def name(who: object) -> str:
    """Wrap a name in Unicode bidi isolates, so that it keeps its direction and cannot reorder its sentence."""
    return f"{_ISOLATE}{str(who).translate(_CONTROLS_AND_BREAKS)}{_END_ISOLATE}"


def chat_line(text: str) -> str:
    """Bidi-isolate a chat message, in the direction of most of its words and not of a leading @name."""
    text = text.translate(_CONTROLS_AND_BREAKS)
    starts = [start for word in text.split() if not word.startswith("@") and (start := _isolate_for(word))]
    # Persian and Arabic win a tie, since their writers borrow Latin words far more often than the reverse.
    start = max(_RIGHT_TO_LEFT_ISOLATE, _LEFT_TO_RIGHT_ISOLATE, key=starts.count) if starts else _ISOLATE
    return f"{start}{text}{_END_ISOLATE}"


def _isolate_for(word: str) -> str | None:
    return next(filter(None, (_ISOLATES.get(unicodedata.bidirectional(char)) for char in word)), None)


def undirected(text: str) -> str:
    """A longer text without direction overrides, for an element of its own with `dir="auto"`."""
    return text.translate(_DIRECTION_CONTROLS)


def latin_digits(text: str) -> str:
    """Typed text with its Persian and Arabic-Indic digits as Latin ones."""
    return text.translate(_TO_LATIN)


def number(value: float) -> str:
    """A number in the reader's digits, with any minus sign on its left in either direction of writing."""
    return _number(value, _language(), "")


def signed(value: float) -> str:
    """A change, such as +2 or −3."""
    return _number(value, _language(), "+" if value > 0 else "")


@lru_cache(maxsize=2048, typed=True)
def _number(value: float, language: str, plus: str) -> str:
    text = _digits(str(abs(value)), language)
    sign = "−" if value < 0 else plus
    if sign and _locale(language).character_order == "right-to-left":
        return f"{_LEFT_TO_RIGHT_ISOLATE}{sign}{text}{_END_ISOLATE}"
    return sign + text


def percent(share: float) -> str:
    """A share from 0 to 1 as a whole percentage."""
    language = _language()
    return _digits(numbers.format_percent(share, locale=_locale(language)), language)


def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    """Items joined as the language does: "a, b, and c", or with `style="or"`, "a, b, or c"."""
    language, texts = _language(), [str(item) for item in items]
    if language == "fa" and len(texts) > 2:
        # Babel's pattern has the English comma before the last item, which Persian does not write.
        texts = ["،\u200f ".join(texts[:-1]), texts[-1]]
    return lists.format_list(texts, style, locale=_locale(language))


def day(when: date, zone: tzinfo | None = None) -> str:
    """A date with its year: Solar Hijri in Persian."""
    if isinstance(when, datetime):
        when = timezone.localtime(when, zone).date()
    return _day(when, _language(), with_year=True)


def moment(when: datetime, zone: tzinfo | None = None) -> str:
    """A weekday, date and time on the reader's clock; one more than half a year away has its year instead."""
    language = _language()
    local = timezone.localtime(when, zone)
    is_far = abs(when - timezone.now()) > timedelta(days=180)
    comma = "،" if language in ("fa", "ar") else ","
    return f"{_day(local.date(), language, with_year=is_far)}{comma} {_time(local, language)}"


def _time(local: datetime, language: str) -> str:
    time = _digits(f"{local:%H:%M}", language)
    return gettext("%(time)s UTC") % {"time": time} if local.tzinfo is UNKNOWN_ZONE else time


def lately(when: datetime) -> str:
    """A past moment in short: the time if it was today, and otherwise the day."""
    language, local = _language(), timezone.localtime(when)
    age = timezone.localdate() - local.date()
    if not age:
        return _time(local, language)
    return _weekday(local.date(), language) if age.days < 7 else _day(local.date(), language, with_year=age.days > 180)


@lru_cache(maxsize=64)
def _weekday(when: date, language: str) -> str:
    return dates.format_date(when, "EEEE", locale=_locale(language))


@lru_cache(maxsize=1024)
def _day(when: date, language: str, *, with_year: bool) -> str:
    if language != "fa":
        return dates.format_date(when, "d MMMM y" if with_year else "EEE d MMM", locale=_locale(language))
    solar = jdatetime.date.fromgregorian(date=when)
    text = f"{solar.day} {solar.j_months_fa[solar.month - 1]}"
    return _digits(f"{text} {solar.year}" if with_year else f"{_weekday(when, language)} {text}", language)


def span(length: timedelta) -> str:
    """A length of time in one unit: "45 minutes", "36 hours", "3 days"."""
    return _span(*_in_one_unit(length), _language(), directed=False)


def relative(when: datetime) -> str:
    """How far off a moment is: "in 5 hours", "3 days ago"."""
    length = when - timezone.now()
    count, unit = _in_one_unit(length)
    return _span(count if length > timedelta() else -count, unit, _language(), directed=True)


def _in_one_unit(length: timedelta) -> tuple[int, Unit]:
    """A length as a count of one unit, rounded down so that a deadline never sounds further off than it is."""
    minutes = max(1, round(abs(length.total_seconds()) / 60))
    if minutes >= 2 * 1440 or minutes == 1440:
        return minutes // 1440, "day"
    if minutes >= 2 * 60 or minutes == 60:
        return minutes // 60, "hour"
    return minutes, "minute"


@lru_cache(maxsize=1024)
def _span(count: int, unit: Unit, language: str, *, directed: bool) -> str:
    text = dates.format_timedelta(
        count * _SECONDS[unit], unit, threshold=float("inf"), add_direction=directed, locale=_locale(language)
    )
    # Babel's Persian for "in 5 hours" is a storyteller's "5 hours later".
    return _digits(text.replace(" بعد", " دیگر") if language == "fa" else text, language)
