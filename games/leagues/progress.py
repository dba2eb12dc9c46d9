"""Background tasks of a season: recording results, and advancing its rounds. Every step is idempotent."""

from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from games.leagues import draw, entries, news, rounds, scoring, seasons
from games.leagues.locking import lock_season, wake
from games.leagues.news import News
from games.leagues.standings import standings
from games.models import DueResult, Pairing, Season, Status, Table
from games.tables.clocks import outages
from jaliz_site.leases import DueWork, Rows

LEASE = timedelta(seconds=60)
RETRY = timedelta(seconds=30)
LAST_DAY = timedelta(days=1)
TABLES_A_STEP = 20
"""The batch size: tables opened, warned or ended in one step, before yielding to other work."""

RESULTS = DueWork("score_result", DueResult, LEASE)
SEASONS = DueWork("attend_season", Season, LEASE)

Outcome, Stage = Pairing.Outcome, Season.Stage


def due_results(most: int) -> list[int]:
    return list(RESULTS.due().filter(reader=DueResult.Reader.LEAGUES).values_list("pk", flat=True)[:most])


def apply_result(result_id: int) -> None:
    """Lease a `DueResult` and apply it to its season: record the game's result, or remove a voided one."""
    RESULTS.run(_apply_result, pk=result_id)


def advance(season_id: int) -> None:
    """Lease a season and run whatever step is due."""
    SEASONS.run(lambda _leased: _advance(Season.objects.get(pk=season_id)), pk=season_id)


def _apply_result(leased: Rows) -> None:
    if (result := leased.first()) is None:
        return
    with lock_season(Season.objects.get(tables=result.table_id)) as season:
        told = _final_result(season) if season.stage == Stage.FINISHED else None
        scoring.record(Table.objects.listed().get(pk=result.table_id))
        result.delete()
        if told and (corrected := _final_result(season)) != told:
            news.tell_all(season, News.RESULT_CHANGED, **corrected)
        if season.stage == Stage.RUNNING and not awaited(season).exists():
            wake(season)


def _final_result(season: Season) -> dict[str, Any]:
    lines = standings(season)
    return {
        "places": {line.user.pk: line.place for line in lines},
        "winners": [line.user.pk for line in lines if line.has_won],
    }


def _advance(season: Season) -> None:
    if season.stage == Stage.ENTERING:
        _start_if_due(season)
    if season.stage == Stage.RUNNING:
        if _is_between_rounds(season):
            _go_on(season)
        _open_tables(season)
        _warn_of_last_day(season)
        _end_overdue_games(season)
    with lock_season(season):
        season.attempts, season.last_error, season.due_at = 0, "", _due_at(season)
        if season.due_at and season.due_at <= timezone.now():
            wake(season)
        else:
            season.save()


def _pairings(season: Season, *outcomes: str) -> QuerySet[Pairing]:
    return Pairing.objects.filter(round__season=season, outcome__in=outcomes)


def awaited(season: Season) -> QuerySet[Pairing]:
    """The unfinished pairings that block the next round. A game whose entrants have all dropped out does not."""
    return _pairings(season, Outcome.PLAYING).filter(entrant__dropped_at=None)


def _is_between_rounds(season: Season) -> bool:
    is_playing = _pairings(season, Outcome.WAITING).exists() or awaited(season).exists()
    return season.stage == Stage.RUNNING and not is_playing


def _start_if_due(season: Season) -> None:
    with lock_season(season):
        if season.stage != Stage.ENTERING or not season.starts_at or season.starts_at > timezone.now():
            return
        try:
            seasons.start(season)
        except ValidationError:
            season.starts_at = None
            season.save()
            organizers = season.club.members.filter(is_organizer=True).values_list("user", flat=True)
            news.tell(organizers, season, News.CANNOT_START)


def _go_on(season: Season) -> None:
    """Open the next round, or all of them, or the final; or finish the season."""

    def position() -> tuple[list[int], int]:
        return list(entries.available(season).values_list("user", flat=True)), season.rounds.count()

    players, drawn = position()
    plan = draw.remaining_rounds(season, players, drawn) if len(players) > 1 and drawn < season.round_count else []
    with lock_season(season):
        if not _is_between_rounds(season) or position() != (players, drawn):
            return
        if plan:
            count = len(plan) if season.all_at_once else 1
            for ahead, tables in enumerate(plan[:count], start=1):
                rounds.open_round(season, tables, rounds_ahead=ahead)
            season.plan = plan[count:]
            if drawn:
                news.publish(season, News.ROUND, round=drawn + 1)
        elif season.has_final and drawn == season.round_count and len(finalists := draw.finalists(season)) > 1:
            rounds.open_round(season, [finalists], is_final=True)
            news.tell_all(season, News.FINAL)
        else:
            season.stage, season.plan = Stage.FINISHED, []
            news.tell_all(season, News.FINISHED, **_final_result(season))
        season.save()


def _open_tables(season: Season) -> None:
    for _table in range(TABLES_A_STEP):
        with lock_season(season):
            if (pairing := _pairings(season, Outcome.WAITING).order_by("pk").first()) is None:
                return
            rounds.open_table(season, pairing)


def _unwarned(season: Season) -> QuerySet[Pairing]:
    now, playing = timezone.now(), _pairings(season, Outcome.PLAYING)
    return playing.filter(is_warned=False, round__ends_at__gt=now, round__ends_at__lte=now + LAST_DAY)


def _warn_of_last_day(season: Season) -> None:
    ending = _unwarned(season).order_by("table").values_list("table", "round__ends_at").distinct()
    for table_id, ends_at in ending[:TABLES_A_STEP]:
        rounds.warn_of_end(table_id, ends_at)


def _end_overdue_games(season: Season) -> None:
    running = _pairings(season, Outcome.PLAYING).filter(table__status=Status.RUNNING)
    overdue = running.filter(round__ends_at__lte=timezone.now())
    if not overdue.exists() or not outages.site_is_up():
        return
    with lock_season(season):
        for each in season.rounds.filter(pk__in=running.values("round")):
            rounds.credit_stops(each)
    for table_id in overdue.order_by("table").values_list("table", flat=True).distinct()[:TABLES_A_STEP]:
        with lock_season(season):
            if season.stage == Stage.RUNNING:
                rounds.end_game(table_id)


def _due_at(season: Season) -> datetime | None:
    now = timezone.now()
    if season.stage != Stage.RUNNING:
        return season.starts_at
    ends: set[datetime] = set(_pairings(season, Outcome.PLAYING).values_list("round__ends_at", flat=True))
    if _is_between_rounds(season) or _pairings(season, Outcome.WAITING).exists() or _unwarned(season).exists():
        return now
    if min(ends) <= now:
        return now + RETRY
    return min(moment for end in ends for moment in (end - LAST_DAY, end) if moment > now)
