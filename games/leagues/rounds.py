"""Opening a season's rounds and their tables, and ending them on their last day. The season is locked throughout."""

import logging
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards.codes import Remark
from games.catalog import GAMES
from games.leagues import draw, entries, fixtures, news, scoring
from games.leagues.news import News
from games.lobby import arranged, new_table
from games.lobby.terms import TableTerms
from games.models import Ending, Pairing, Round, Season, SiteStop, Status, Table
from games.tables import endings, holds
from games.tables.locking import lock_table
from jaliz_site.wording import number

logger = logging.getLogger(__name__)


def end_of_day(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(23, 59, 59), zone)


def end_of(table: Table) -> datetime | None:
    """When a table's game ends as it stands, if it is in a season that is under way."""
    pairings = table.pairings.filter(round__season__stage=Season.Stage.RUNNING)
    return pairings.values_list("round__ends_at", flat=True).first() if table.season_id else None


def open_round(season: Season, tables: fixtures.Round, *, rounds_ahead: int = 1, is_final: bool = False) -> None:
    """Store a round's pairings. `open_table` then starts its tables, one transaction each."""
    zone = ZoneInfo(season.time_zone)
    last_day = timezone.localdate(timezone=zone) + timedelta(days=rounds_ahead * season.round_days)
    opened = season.rounds.create(
        number=season.rounds.count() + 1,
        is_final=is_final,
        ends_at=end_of_day(last_day, zone),
        stop_seen=new_table.last_stop(),
    )
    entrants = dict(season.entrants.values_list("user", "pk"))
    Pairing.objects.bulk_create(
        Pairing(round=opened, entrant_id=entrants[user], group=group, order=order, outcome=Pairing.Outcome.WAITING)
        for group, table in enumerate(tables, start=1)
        for order, user in enumerate(table)
    )


def open_table(season: Season, first: Pairing) -> None:
    """Start the table that a pairing waits for. Bots make up one that drop-outs have left too small for the game."""
    waiting = first.round.pairings.filter(group=first.group, outcome=Pairing.Outcome.WAITING)
    waiting.exclude(entrant__in=entries.available(season)).delete()
    seated = {
        each.entrant.user_id: each.entrant.user for each in waiting.select_related("entrant__user").order_by("order")
    }
    blocks, byes = draw.blocks_among(list(seated)), []
    while (user := draw.giving_way(list(seated), blocks)) is not None:
        byes.append(seated.pop(user).pk)
    if len(seated) < 2:
        byes += seated
    else:
        terms = TableTerms.chosen(
            title=_title(season, first.round),
            pace_hours=season.pace_hours,
            rated=season.rated,
            club_id=season.club_id,
            members_only=True,
        )
        bots = max(0, GAMES[season.game].rules.min_seats - len(seated))
        table = arranged.start_table(season.game, season.read_options(), list(seated.values()), bots, terms, season)
        waiting.filter(entrant__user__in=list(seated)).update(table=table, outcome=Pairing.Outcome.PLAYING)
    waiting.update(outcome=Pairing.Outcome.BYE, points=scoring.AVERAGE)
    news.tell(byes, season, News.BYE, round=first.round.number)


def _title(season: Season, of_round: Round) -> str:
    """A title is stored as text, so it is in the language of the organizer who is likely to have named the season."""
    organizer = season.club.members.filter(is_organizer=True).select_related("user").order_by("pk").first()
    with translation.override(organizer.user.reads if organizer else settings.LANGUAGE_CODE):
        numbered = pgettext("of a season", "Round %(round)s") % {"round": number(of_round.number)}
        part = _("The final") if of_round.is_final else numbered
    return f"{season.name} · {part}"


def credit_stops(of_round: Round) -> None:
    """Extend a round's deadline by site outages, and by any extra time that moderators gave all clocks."""
    for stop in SiteStop.objects.filter(pk__gt=of_round.stop_seen).order_by("pk"):
        if stop.start < of_round.ends_at:
            of_round.ends_at += stop.extra + (stop.end - stop.start)
        of_round.stop_seen = stop.pk
        of_round.save()


def end_game(table_id: int) -> None:
    """End a game as it stands, paused or not. One that cannot be scored is void, so that the season goes on."""
    try:
        with lock_table(table_id) as locked:
            if locked.table.status == Status.RUNNING:
                holds.forget_failures(locked)
                locked.end(Ending.LAST_DAY)
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Table %s cannot be scored as it stands, and is voided.", table_id)
        with lock_table(table_id) as locked:
            endings.void(locked, reason="")


def warn_of_end(table_id: int, ends_at: datetime) -> None:
    """Tell a table's players that its round is about to end."""
    with suppress(msgspec.DecodeError), lock_table(table_id) as locked:
        if locked.table.status == Status.RUNNING and not locked.table.moves.filter(remark=Remark.ROUND_ENDING).exists():
            locked.remark(Remark.ROUND_ENDING, tell=True, seconds=int((ends_at - locked.now).total_seconds()))
    Pairing.objects.filter(table=table_id).update(is_warned=True)
