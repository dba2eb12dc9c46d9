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
from games.lobby.terms import TableTerms
from games.models import GameSearch, Member, Notice, Rating, Seat, Table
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
SEARCHES = DueWork("find_game", GameSearch, timedelta(seconds=30))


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
    search, _is_new = GameSearch.objects.update_or_create(
        user=user, game=game, defaults={**terms, **times, "bots_offered": False}
    )
    queues.enqueue("games.lobby.tasks.find_game", search.pk)


def match_players(search_id: int) -> None:
    """Run matchmaking for one request: start a game if there are opponents; else offer bots or expire it, when due."""
    SEARCHES.run(lambda _leased: _match_players(search_id), pk=search_id)


@transaction.atomic
def start_with_bots(user: User, game: str) -> Table | None:
    """Take the offer of bots, alone: others who wait have not agreed to bots. None if the search is over."""
    search, _pool = _lock_pool(Q(user=user, game=game))
    if search is None:
        return None
    admission.check_room_for_table(user)
    return _seat([search], bots=search.size - 1)


@transaction.atomic
def _match_players(search_id: int) -> None:
    search, pool = _lock_pool(Q(pk=search_id))
    if search is None:
        return
    now = timezone.now()
    company = _company(search, pool, now) if _is_available(search.user) else []
    is_patient = all(now - each.created_at < UNTIL_ANYBODY for each in company)
    if len(company) >= (search.size if is_patient else GAMES[search.game].rules.min_seats):
        _seat(company, bots=0)
    elif now >= search.created_at + KEPT_FOR:
        _tell(search, GIVEN_UP)
        search.delete()
    else:
        if search.bots_at and search.bots_at <= now and not search.bots_offered:
            search.bots_offered = True
            _tell(search, BOTS_OFFERED)
        search.attempts, search.due_at = 0, _next_look(search, now)
        search.save()


def _next_look(search: GameSearch, now: datetime) -> datetime:
    """When to retry matching. Each new request matches against the waiting ones, so an old one need seldom retry."""
    wait = timedelta(minutes=1) if now - search.created_at < UNTIL_ANYBODY else timedelta(hours=1)
    return min(now + wait, search.bots_at) if search.bots_at and not search.bots_offered else now + wait


def _lock_pool(which: Q) -> tuple[GameSearch | None, list[GameSearch]]:
    """Lock a request and all others for its game and pace, in id order, so that nobody is matched twice."""
    found = GameSearch.objects.filter(which).first()
    if found is None:
        return None, []
    alike = GameSearch.objects.filter(game=found.game, pace_hours=found.pace_hours).select_related("user")
    pool = list(alike.select_for_update(of=["self"]).order_by("pk"))
    return next((search for search in pool if search == found), None), pool


def _company(search: GameSearch, pool: Sequence[GameSearch], now: datetime) -> list[GameSearch]:
    """This request plus mutually compatible ones, up to a full table, the nearest in rating first."""
    users = [each.user_id for each in pool]
    ratings = dict(Rating.objects.filter(game=search.game, user__in=[search.user_id, *users]).values_list("user", "mu"))
    own, reliability = ratings.get(search.user_id, FIRST_RATING), cache(admission.reliability)

    def distance(other: GameSearch) -> float:
        return abs(ratings.get(other.user_id, FIRST_RATING) - own)

    def is_near(other: GameSearch) -> bool:
        waited = now - min(search.created_at, other.created_at)
        return waited >= UNTIL_ANYBODY or distance(other) <= NEAR + WIDENS_BY * waited / timedelta(minutes=1)

    def accepts(chooser: GameSearch, other: GameSearch) -> bool:
        on_time = reliability(other.user) if chooser.min_reliability else None
        return on_time is None or on_time >= chooser.min_reliability

    company = [search]
    for other in sorted(filter(is_near, pool), key=lambda other: (distance(other), other.created_at)):
        if (
            len(company) < search.size
            and other != search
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


def _seat(company: Sequence[GameSearch], bots: int) -> Table:
    """Start the game. It is rated if everybody asked for that."""
    game, pace = company[0].game, company[0].pace_hours
    terms = TableTerms.chosen(pace_hours=pace, rated=all(search.rated for search in company))
    GameSearch.objects.filter(pk__in=[search.pk for search in company]).delete()
    return arranged.start_table(
        game, GAMES[game].rules.options_type(), [search.user for search in company], bots, terms
    )


def _tell(search: GameSearch, news: str) -> None:
    details = {"news": news, "game": search.game}
    Notice.objects.create(user=search.user, kind=Notice.Kind.LEAGUE, details=details, due_at=timezone.now())


def has_strangers(user: User) -> bool:
    """Whether the site has enough people whom the player has not met for a search to be worth offering."""
    table_mates = Seat.objects.filter(table__seats__user=user, user__isnull=False).values("user")
    club_mates = Member.objects.filter(club__members__user=user).values("user")
    people = User.objects.filter(is_active=True, guest_seen_at=None, bot_owner=None).exclude(pk=user.pk)
    strangers = people.exclude(pk__in=table_mates).exclude(pk__in=club_mates)
    return len(strangers.values("pk")[:ENOUGH_STRANGERS]) == ENOUGH_STRANGERS
