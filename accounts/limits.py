"""Rate limits, counted in the database so that they hold across processes."""

import ipaddress
import math
import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Case, F, Q, Value, When
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from accounts.models import RateLimitCount, User
from jaliz_site.wording import number

MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Limit:
    times: int
    window: timedelta


LIMITS = {
    # Counted by network address. A household or a classroom shares one, so these are roomy.
    "sign_in": Limit(30, 15 * MINUTE),
    "sign_up": Limit(20, HOUR),
    "reset": Limit(10, HOUR),
    "sign_in_code": Limit(20, HOUR),
    "guest": Limit(10, HOUR),
    "picture": Limit(60, 10 * MINUTE),
    # Counted by account, or by the address that mail would go to.
    "password": Limit(10, 15 * MINUTE),
    "code": Limit(5, 15 * MINUTE),
    "code_daily": Limit(30, 24 * HOUR),
    "sign_in_code_for": Limit(5, HOUR),
    "sign_in_code_daily": Limit(10, 24 * HOUR),
    "sign_in_code_tries": Limit(3, HOUR),
    "rename": Limit(2, 30 * 24 * HOUR),
    "device_link": Limit(5, HOUR),
    "security_change": Limit(10, HOUR),
    "account_mail": Limit(5, HOUR),
    "address_in_use": Limit(3, 24 * HOUR),
    "mail_invitation": Limit(20, 24 * HOUR),
    "mail_invitation_to": Limit(3, 24 * HOUR),
    "export": Limit(5, HOUR),
    "invitation": Limit(30, HOUR),
    "chat": Limit(20, MINUTE),
    "report": Limit(10, HOUR),
    "table": Limit(20, HOUR),
    "token": Limit(20, 24 * HOUR),
    "channel": Limit(30, HOUR),
    "bot_reply": Limit(10, 10 * MINUTE),
    "club": Limit(10, HOUR),
    "review": Limit(10, HOUR),
    "hint": Limit(100, 15 * MINUTE),
    # Counted for the whole site. They are ntfy.sh's own.
    "ntfy": Limit(12, MINUTE),
    "ntfy_daily": Limit(250, 24 * HOUR),
    # Counted for each form, by account or else by network address. See `spend_on_form`.
    "form": Limit(300, 10 * MINUTE),
    "announcement": Limit(60, HOUR),
    # Counted by `spend_in_memory`.
    "move": Limit(1200, 10 * MINUTE),
    "api": Limit(1200, MINUTE),
    "api_visitor": Limit(300, MINUTE),
}

# The routes whose forms tell other players, or write a line in a table's log that is no move.
ANNOUNCING_ROUTES = {
    "table_vote",
    "table_request",
    "table_answer",
    "claim_seat",
    "table_resume",
    "table_give_time",
    "table_reclaim_seat",
    "table_undo",
    "table_watchers",
    "room_join",
    "room_leave",
    "room_decline",
    "invitation_link",
    "holiday",
    "club_join",
    "club_invitation",
    "club_leave",
    "organize_table",
    "season_enter",
    "season_drop_out",
    "end_holiday",
}
MOVE_ROUTE = "table_move"

# A request stands for its network address, and a string for a name or an email address.
Who = User | HttpRequest | str


class LimitReached(Exception):
    """Too many tries. `message` tells the player when to try again; left uncaught, it becomes a 429 page."""

    def __init__(self, retry_at: datetime) -> None:
        self.seconds = max(1, math.ceil((retry_at - timezone.now()).total_seconds()))
        minutes = math.ceil(self.seconds / 60)
        self.message = ngettext(
            "That is too many in a short time. Try again in %(minutes)s minute.",
            "That is too many in a short time. Try again in %(minutes)s minutes.",
            minutes,
        ) % {"minutes": number(minutes)}
        super().__init__(self.message)


def spend(action: str, who: Who, *, on: str = "") -> None:
    """Count one use of `action`, or raise LimitReached. A transaction that rolls back takes the count with it.

    Each value of `on` has a count of its own.
    """
    if not settings.RATE_LIMITS_ON:
        return
    limit, key, now = LIMITS[action], _key(action + on, who), timezone.now()
    # Most uses find their window open and need only this.
    if RateLimitCount.objects.filter(key=key, resets_at__gt=now, count__lt=limit.times).update(count=F("count") + 1):
        return
    RateLimitCount.objects.bulk_create([RateLimitCount(key=key, resets_at=now + limit.window)], ignore_conflicts=True)
    # One conditional update both checks and counts, so two processes cannot share the last use.
    lapsed = Q(resets_at__lte=now)
    counted = RateLimitCount.objects.filter(lapsed | Q(count__lt=limit.times), key=key).update(
        count=Case(When(lapsed, then=1), default=F("count") + 1),
        resets_at=Case(When(lapsed, then=Value(now + limit.window)), default=F("resets_at")),
    )
    if not counted and (stored := RateLimitCount.objects.filter(key=key).first()):
        raise LimitReached(stored.resets_at)


def spend_on_form(route: str, who: User | HttpRequest) -> None:
    """Count a POST against its route's rate limit. This covers every route, including those added later."""
    if route == MOVE_ROUTE and isinstance(who, User):
        spend_in_memory("move", who)
    else:
        spend("announcement" if route in ANNOUNCING_ROUTES else "form", who, on=route)


_in_memory: dict[str, tuple[float, Counter[object]]] = {}


def spend_in_memory(action: str, who: User | HttpRequest) -> None:
    """A per-process, in-memory rate limit: counting in the database would add a commit to every move or poll."""
    limit, now = LIMITS[action], time.monotonic()
    resets_at, counts = _in_memory.get(action, (0.0, Counter()))
    if now >= resets_at:
        resets_at, counts = _in_memory[action] = now + limit.window.total_seconds(), Counter()
    # A restore can give an id to another player.
    subject = (who.pk, who.date_joined) if isinstance(who, User) else network_address(who)
    counts[subject] += 1
    if settings.RATE_LIMITS_ON and counts[subject] > limit.times:
        raise LimitReached(timezone.now() + timedelta(seconds=resets_at - now))


def refund(action: str, who: Who) -> None:
    """Give back one use, for limits that count only failures."""
    RateLimitCount.objects.filter(key=_key(action, who), count__gt=0).update(count=F("count") - 1)


def forget(action: str, who: Who) -> None:
    RateLimitCount.objects.filter(key=_key(action, who)).delete()


def bring_forward(by: timedelta) -> None:
    """Move every rate-limit window's reset time earlier by `by`, after the system clock was set back."""
    RateLimitCount.objects.update(resets_at=F("resets_at") - by)


def tidy() -> None:
    RateLimitCount.objects.filter(resets_at__lt=timezone.now() - HOUR).delete()


def network_address(request: HttpRequest) -> str:
    """The client's IP address (for IPv6, its /64). Trusts only the X-Forwarded-For entries that our proxies added."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    proxies = settings.ALLAUTH_TRUSTED_PROXY_COUNT
    for hop in hops[-1 - proxies :]:
        try:
            address = ipaddress.ip_address(hop.strip())
        except ValueError:
            continue
        if isinstance(address, ipaddress.IPv6Address):
            # One subscriber holds a whole /64.
            return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
        return str(address)
    return "unknown"


def _key(action: str, who: Who) -> str:
    if isinstance(who, User):
        subject = f"user:{who.pk}"
    elif isinstance(who, str):
        subject = f"text:{who}"
    else:
        subject = f"network:{network_address(who)}"
    # Hashed, so that the table is no record of anybody's address.
    return salted_hmac(action, subject, algorithm="sha256").hexdigest()
