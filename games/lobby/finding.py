"""Matchmaking: finds a game for players who have asked for one."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.boards.codes import RefusalCode
from games.catalog import GAMES
from games.lobby import arranged
from games.lobby.terms import Terms
from games.models import Member, Notice, Rating, Seat, Seek, Table
from games.models.rating import FIRST_RATING
from games.rules.contract import Refusal
from games.tables import admission
from jaliz_site import queues
from jaliz_site.leases import DueWork

NEAR = 150
"""Ratings this close are seated together at once."""
WIDENS_BY = 50
"""How much the allowed rating gap grows per minute that the older of two requests has waited."""
UNTIL_ANYBODY = timedelta(minutes=10)
"""After this wait any rating gap is allowed (the nearest still come first), and a table may be smaller than usual."""
KEPT_FOR = timedelta(days=7)

BOTS_OFFERED, GIVEN_UP = "bots_offered", "search_given_up"
"""The codes of the matchmaking notices, other than for a game found."""

ENOUGH_STRANGERS = 10
"""More than the relatives whom one has yet to play on a family's site."""
SEEKS = DueWork("find_game", Seek, timedelta(seconds=30))


def ask(
    user: User,
    game: str,
    pace_hours: int,
    size: int,
    *,
    rated: bool,
    min_reliability: int,
    bots_after: timedelta | None,
) -> None:
    """Create a matchmaking request, replacing any that the player has for this game."""
    if user.is_guest:
        raise Refusal(RefusalCode.GUEST)
    if rated and not user.is_full_account:
        raise Refusal(RefusalCode.RATED_NEEDS_ACCOUNT)
    admission.check_room_for_table(user)
    now = timezone.now()
    terms = {"pace_hours": pace_hours, "size": size, "rated": rated, "min_reliability": min_reliability}
    times = {"created_at": now, "due_at": now, "bots_at": None if bots_after is None else now + bots_after}
    seek, _is_new = Seek.objects.update_or_create(
        user=user, game=game, defaults={**terms, **times, "bots_offered": False}
    )
    queues.enqueue("games.lobby.tasks.find_game", seek.pk)


def attend(seek_id: int) -> None:
    """Run matchmaking for one request: start a game if there are opponents; else offer bots or expire it, when due."""
    SEEKS.run(lambda _leased: _attend(seek_id), pk=seek_id)


@transaction.atomic
def start_with_bots(user: User, game: str) -> Table | None:
    """Take the offer of bots, alone: others who wait have not agreed to bots. None if the search is over."""
    seek, _pool = _lock_pool(Q(user=user, game=game))
    if seek is None:
        return None
    admission.check_room_for_table(user)
    return _seat([seek], bots=seek.size - 1)


@transaction.atomic
def _attend(seek_id: int) -> None:
    seek, pool = _lock_pool(Q(pk=seek_id))
    if seek is None:
        return
    now = timezone.now()
    company = _company(seek, pool, now) if _is_available(seek.user) else []
    is_patient = all(now - each.created_at < UNTIL_ANYBODY for each in company)
    if len(company) >= (seek.size if is_patient else GAMES[seek.game].rules.min_seats):
        _seat(company, bots=0)
    elif now >= seek.created_at + KEPT_FOR:
        _tell(seek, GIVEN_UP)
        seek.delete()
    else:
        if seek.bots_at and seek.bots_at <= now and not seek.bots_offered:
            seek.bots_offered = True
            _tell(seek, BOTS_OFFERED)
        seek.attempts, seek.due_at = 0, _next_look(seek, now)
        seek.save()


def _next_look(seek: Seek, now: datetime) -> datetime:
    """When to retry matching. Each new request matches against the waiting ones, so an old one need seldom retry."""
    wait = timedelta(minutes=1) if now - seek.created_at < UNTIL_ANYBODY else timedelta(hours=1)
    return min(now + wait, seek.bots_at) if seek.bots_at and not seek.bots_offered else now + wait


def _lock_pool(which: Q) -> tuple[Seek | None, list[Seek]]:
    """Lock a request and all others for its game and pace, in id order, so that nobody is matched twice."""
    found = Seek.objects.filter(which).first()
    if found is None:
        return None, []
    alike = Seek.objects.filter(game=found.game, pace_hours=found.pace_hours).select_related("user")
    pool = list(alike.select_for_update(of=["self"]).order_by("pk"))
    return next((seek for seek in pool if seek == found), None), pool


def _company(seek: Seek, pool: Sequence[Seek], now: datetime) -> list[Seek]:
    """This request plus mutually compatible ones, up to a full table, the nearest in rating first."""
    users = [each.user_id for each in pool]
    ratings = dict(Rating.objects.filter(game=seek.game, user__in=[seek.user_id, *users]).values_list("user", "mu"))
    own, reliability = ratings.get(seek.user_id, FIRST_RATING), cache(admission.reliability)

    def distance(other: Seek) -> float:
        return abs(ratings.get(other.user_id, FIRST_RATING) - own)

    def is_near(other: Seek) -> bool:
        waited = now - min(seek.created_at, other.created_at)
        return waited >= UNTIL_ANYBODY or distance(other) <= NEAR + WIDENS_BY * waited / timedelta(minutes=1)

    def accepts(chooser: Seek, other: Seek) -> bool:
        on_time = reliability(other.user) if chooser.min_reliability else None
        return on_time is None or on_time >= chooser.min_reliability

    company = [seek]
    for other in sorted(filter(is_near, pool), key=lambda other: (distance(other), other.created_at)):
        if (
            len(company) < seek.size
            and other != seek
            and all(accepts(other, each) and accepts(each, other) for each in company)
            and not admission.blocked_between(other.user, (each.user_id for each in company))
            and _is_available(other.user)
        ):
            company.append(other)
    return company


def _is_available(user: User) -> bool:
    try:
        admission.check_room_for_table(user)
    except Refusal:
        return False
    return not (user.on_holiday or user.is_suspended)


def _seat(company: Sequence[Seek], bots: int) -> Table:
    """Start the game. It is rated if everybody asked for that."""
    game, pace = company[0].game, company[0].pace_hours
    terms = Terms.chosen(pace_hours=pace, rated=all(seek.rated for seek in company))
    Seek.objects.filter(pk__in=[seek.pk for seek in company]).delete()
    return arranged.start_table(game, GAMES[game].rules.options_type(), [seek.user for seek in company], bots, terms)


def _tell(seek: Seek, news: str) -> None:
    details = {"news": news, "game": seek.game}
    Notice.objects.create(user=seek.user, kind=Notice.Kind.LEAGUE, details=details, due_at=timezone.now())


def has_strangers(user: User) -> bool:
    """Whether the site has enough people whom the player has not met for a search to be worth offering."""
    table_mates = Seat.objects.filter(table__seats__user=user, user__isnull=False).values("user")
    club_mates = Member.objects.filter(club__members__user=user).values("user")
    people = User.objects.filter(is_active=True, guest_seen_at=None, bot_owner=None).exclude(pk=user.pk)
    strangers = people.exclude(pk__in=table_mates).exclude(pk__in=club_mates)
    return len(strangers.values("pk")[:ENOUGH_STRANGERS]) == ENOUGH_STRANGERS
