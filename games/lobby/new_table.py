"""Opening a table."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from django.db import transaction
from django.db.models import Max

from accounts import guests
from accounts.models import User
from games.boards.codes import RefusalCode
from games.bots.contract import Level
from games.catalog import GAMES
from games.lobby.terms import TableTerms
from games.models import SiteStop, Status, Table
from games.rules.codec import to_json
from games.rules.contract import Refusal
from games.tables import admission
from games.tables.locking import lock_table
from games.tables.seats.seating import add_bot, add_seat
from games.tables.starting import deal


def open_table(
    host: User, game: str, options: Any, size: int, terms: TableTerms | None = None, bots: Sequence[Level] = ()
) -> Table:
    """Open a table with its host seated. If the bots fill it, the game starts at once."""
    rules, terms = GAMES[game].rules, terms or TableTerms()
    if not rules.min_seats <= size <= rules.max_seats:
        raise Refusal(RefusalCode.BAD_SIZE, least=rules.min_seats, most=rules.max_seats)
    options = rules.newest(options)
    waits = len(bots) + 1 < size
    (rules.check_table if waits else rules.check_options)(options, size)
    if len(bots) >= size:
        raise Refusal(RefusalCode.FULL)
    if host.is_guest and (waits or terms.public):
        raise Refusal(RefusalCode.GUEST)
    check_guest(host)
    check_terms(host, game, options, terms)
    if host.is_bot_account:
        terms = replace(terms, bot_accounts_welcome=True)
    with transaction.atomic():
        # Two tables opened at the same instant must not both slip under the limits.
        User.objects.select_for_update(no_key=True).get(pk=host.pk)
        admission.check_room_for_table(host)
        if waits and host.hosted_tables.filter(status=Status.OPEN).count() >= admission.MOST_OPEN_TABLES:
            raise Refusal(RefusalCode.TOO_MANY_OPEN, most=admission.MOST_OPEN_TABLES)
        table = Table.objects.create(
            host=host, game=game, options=to_json(options), size=size, stop_seen=last_stop(), **asdict(terms)
        )
        with lock_table(table.pk) as locked:
            add_seat(locked, user=host, present_at=locked.now)
            for level in bots:
                add_bot(locked, level)
            if not waits:
                deal(locked)
    return locked.table


def check_guest(host: User) -> None:
    if not guests.may_open_tables(host):
        raise Refusal(RefusalCode.GUESTS_ONLY_LEARN)


def check_terms(opener: User, game: str, options: Any, terms: TableTerms) -> None:
    """Refuse a rated table that may not be rated, and a club's table from somebody outside the club."""
    if terms.rated and not GAMES[game].rules.is_standard(options):
        raise Refusal(RefusalCode.NOT_STANDARD)
    if terms.rated and not opener.is_full_account:
        raise Refusal(RefusalCode.RATED_NEEDS_ACCOUNT)
    if terms.club_id and not admission.is_member(terms.club_id, opener.pk):
        raise Refusal(RefusalCode.MEMBERS_ONLY)


def last_stop() -> int:
    return SiteStop.objects.aggregate(last=Max("pk", default=0))["last"]
