"""Players' quiet hours, in which no push or chat message may make a sound."""

from collections.abc import Collection
from datetime import datetime, timedelta

from accounts.models import User

_STEP = timedelta(minutes=15)
"""Every time zone's hours begin on a quarter."""


def all_awake_at(users: Collection[User], now: datetime) -> datetime | None:
    """The first moment from now that is quiet for none of them; None if the day has no such moment."""
    quarter = now.replace(minute=now.minute // 15 * 15, second=0, microsecond=0)
    for moment in (quarter + step * _STEP for step in range(25 * 4)):
        if not any(moment.astimezone(user.zone).hour in user.quiet_hours for user in users):
            return max(moment, now)
    return None
