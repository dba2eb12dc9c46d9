"""A prompt's clock: an allowance that runs down, except in quiet hours, on holiday and while it is stopped."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import replace

from games.rules.contract import Record

MOST_QUIET_HOURS = 10
REMIND_AT = 0.25
"""The share of the allowance that is left when the reminder is due."""

_FOREVER = datetime.max.replace(tzinfo=UTC)


class Clock(Record, frozen=True, omit_defaults=True):
    """The time left for one prompt. It copies the quiet hours and time zone, so changing them moves no deadline."""

    opened: datetime
    allowance: float
    left: float
    """Seconds, as of `since`."""
    since: datetime
    zone: str = "UTC"
    quiet: tuple[int, ...] = ()
    holiday_until: datetime | None = None
    stopped: bool = False
    reminded: bool = False
    rested: bool = False
    """An automatic holiday has already been used to avoid missing this deadline."""

    def _running(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Yield the intervals, from `start` on, in which the clock runs: outside holidays and quiet hours."""
        moment = max(start, self.holiday_until or start).astimezone(UTC)
        quiet = self.quiet[:MOST_QUIET_HOURS]
        if not quiet:
            yield moment, _FOREVER
            return
        # Stepping in UTC from one local hour to the next makes a change of daylight saving an ordinary hour.
        zone = ZoneInfo(self.zone)
        while True:
            local = moment.astimezone(zone)
            end = moment + timedelta(minutes=60 - local.minute, seconds=-local.second, microseconds=-local.microsecond)
            if local.hour not in quiet:
                yield moment, end
            moment = end

    def _after(self, seconds: float) -> datetime:
        rest = timedelta(seconds=max(seconds, 0))
        stretches = self._running(self.since)
        start, end = next(stretches)
        while rest > end - start:
            rest -= end - start
            start, end = next(stretches)
        return start + rest

    def _run_between(self, start: datetime, end: datetime) -> float:
        total = 0.0
        if not self.stopped:
            for first, last in self._running(max(start, self.since)):
                if first >= end:
                    break
                total += (min(last, end) - first).total_seconds()
        return total

    @property
    def deadline(self) -> datetime | None:
        return None if self.stopped else self._after(self.left)

    @property
    def reminder(self) -> datetime | None:
        return None if self.stopped or self.reminded else self._after(self.left - self.allowance * REMIND_AT)

    def settled(self, now: datetime) -> "Clock":
        """A copy of the clock as of `now`, with the elapsed time subtracted from `left`."""
        return replace(self, left=max(self.left - self._run_between(self.since, now), 0), since=now)

    def stopping(self, now: datetime, stopped: bool) -> "Clock":
        return replace(self.settled(now), stopped=stopped)

    def on_holiday(self, now: datetime, until: datetime | None) -> "Clock":
        return replace(self.settled(now), holiday_until=until)

    def extended(self, now: datetime, seconds: float) -> "Clock":
        settled = self.settled(now)
        left = settled.left + seconds
        return replace(settled, left=left, reminded=self.reminded and left <= self.allowance * REMIND_AT)

    def without(self, start: datetime, end: datetime) -> "Clock":
        """A copy of the clock with the time that it ran between `start` and `end` refunded."""
        return replace(self, left=self.left + self._run_between(start, end))


read_clock = msgspec.json.Decoder(Clock).decode
