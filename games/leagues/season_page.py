"""What a season's page shows, and its standings as a spreadsheet."""

import csv
import io
import re
from collections import Counter, defaultdict
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, pgettext

from accounts.models import User
from games.boards import boards
from games.catalog import GAMES
from games.leagues import entries, fixtures, progress, scoring, seasons
from games.leagues.standings import Standing, champions, standings
from games.models import Member, Pairing, Round, Season
from games.rules.contract import ranks
from games.tables import terms
from games.tables.seats import resigning
from jaliz_site.wording import name, number, span

_UNSETTLED = (Pairing.Outcome.WAITING, Pairing.Outcome.PLAYING)
_READ_AS_A_VALUE = re.compile(
    r"(?i)(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W_]*\d[\d\W]*)"
)


class Group(NamedTuple):
    """A table of a round, or those who have a bye in it."""

    number: int
    code: str
    """Of its table, if the reader may open that."""
    pairings: list[Pairing]
    is_bye: bool
    is_mine: bool


def describe(season: Season) -> list[str]:
    """A season's terms as short phrases."""
    board = boards()[season.game]
    return [
        " · ".join([str(board.name), *board.describe_options(season.read_options())]),
        gettext("Rated games") if season.rated else gettext("Friendly games"),
        gettext("Tables of at most %(size)s") % {"size": number(season.table_size)},
        gettext("Games for each player: %(count)s") % {"count": number(season.round_count)},
        gettext("Every round opens at the start") if season.all_at_once else gettext("One round opens after another"),
        gettext("%(time)s for each round") % {"time": span(timedelta(days=season.round_days))},
        terms.pace(season.pace_hours),
        *([gettext("The best meet in a final")] if season.has_final else []),
    ]


class Ranking(NamedTuple):
    """A season's standings as pages draw them."""

    champions: list[User]
    verdict: str
    """Empty until the season is over."""
    final: list[Standing]
    league: list[tuple[int | None, Standing]]
    """By the rounds before the final, each with its place once anybody has points."""
    level: list[Standing]
    """The entrants who are separated only by tie-breaks."""


def ranking(season: Season, lines: list[Standing]) -> Ranking:
    is_finished = season.stage == Season.Stage.FINISHED
    winners = [line.user for line in lines if line.has_won and is_finished]
    league = sorted(lines, key=lambda line: line.league_order)
    has_begun = any(line.played or line.points for line in lines)
    places = ranks([line.league_order for line in league]) if has_begun else [None] * len(lines)
    counts = Counter((line.points, line.wins) for line in lines if line.played)
    return Ranking(
        winners,
        champions([name(user.name) for user in winners]) if is_finished else "",
        [line for line in lines if line.final and line.final.place],
        list(zip(places, league, strict=True)),
        [line for line in league if line.played and counts[line.points, line.wins] > 1],
    )


def context(season: Season, user: User, member: Member | None, round_number: int | None) -> dict[str, Any]:
    lines, rounds = standings(season), list(season.rounds.order_by("number"))
    own = next((line for line in lines if line.user == user), None)
    playing = {game.round for line in lines for game in line.games.values() if game.outcome == Pairing.Outcome.PLAYING}
    wanted = round_number if round_number and round_number <= len(rounds) else min(playing, default=len(rounds))
    shown = {
        "season": season,
        "board": boards()[season.game],
        "terms": describe(season),
        "ranking": ranking(season, lines),
        "stage": _stage(season, rounds),
        "finalists": season.table_size if _has_final_ahead(season, rounds) else 0,
        "is_entered": own is not None and not own.has_dropped_out,
        "my_games": _my_games(season, user) if own else [],
        "rounds": rounds,
        "is_opening": is_opening(season),
        "for_first": scoring.FOR_FIRST,
        "average": scoring.AVERAGE,
    }
    if rounds:
        groups = _groups(rounds[wanted - 1].pk, user, member)
        is_open = not season.is_over and any(group.pairings[0].outcome == Pairing.Outcome.PLAYING for group in groups)
        shown |= {"round": rounds[wanted - 1], "groups": groups, "round_is_open": is_open}
    if member and not shown["is_entered"] and not season.is_over:
        shown["cannot_enter"] = _why_not(entries.check_may_enter, season, user)
    if member and member.is_organizer and season.stage == Season.Stage.ENTERING:
        shown["cannot_start"] = _why_not(seasons.check_may_start, season)
        shown["shape"] = _shape(entries.available(season).count(), season.table_size)
        shown["sizes"] = range(GAMES[season.game].rules.min_seats, GAMES[season.game].rules.max_seats + 1)
    return shown


def _has_final_ahead(season: Season, rounds: list[Round]) -> bool:
    return season.has_final and season.stage == Season.Stage.RUNNING and not any(each.is_final for each in rounds)


def _stage(season: Season, rounds: list[Round]) -> str:
    """How far the season has come, and what is at stake."""
    if season.stage != Season.Stage.RUNNING or not rounds:
        return season.get_stage_display()
    if rounds[-1].is_final:
        return gettext("The final")
    if season.has_final:
        sentence = gettext("Game %(game)s of %(games)s, then a final for the top %(size)s")
    else:
        sentence = gettext("Game %(game)s of %(games)s")
    return sentence % {
        "game": number(len(rounds)),
        "games": number(season.round_count),
        "size": number(season.table_size),
    }


def is_opening(season: Season) -> bool:
    """Whether a worker is about to open tables, for which the page then waits."""
    if season.stage != Season.Stage.RUNNING:
        return False
    unopened = Pairing.objects.filter(round__season=season, outcome=Pairing.Outcome.WAITING)
    return unopened.exists() or not progress.awaited(season).exists()


def _shape(entrants: int, table_size: int) -> str:
    sizes = " · ".join(map(number, fixtures.table_sizes(entrants, table_size)))
    return gettext("Players at each table, if it starts now: %(sizes)s") % {"sizes": sizes}


def _why_not(check: Any, *arguments: Any) -> str:
    try:
        check(*arguments)
    except ValidationError as error:
        return error.messages[0]
    return ""


def _my_games(season: Season, user: User) -> list[Any]:
    playing = Pairing.objects.filter(entrant__season=season, entrant__user=user, outcome=Pairing.Outcome.PLAYING)
    playing = playing.filter(table__in=resigning.own_seats(user).values("table"))
    return list(playing.order_by("round").values("table__code", "round__number", "round__is_final", "round__ends_at"))


def _groups(round_id: int, user: User, member: Member | None) -> list[Group]:
    """A round's tables, the reader's first. Only members can open them."""
    pairings = (
        Pairing.objects.filter(round=round_id).select_related("entrant__user").order_by("group", "place", "order")
    )
    by_table: dict[int, list[Pairing]] = defaultdict(list)
    for pairing in pairings:
        by_table[0 if pairing.outcome == Pairing.Outcome.BYE else pairing.group].append(pairing)
    codes = dict(pairings.exclude(table=None).values_list("group", "table__code")) if member else {}
    groups = [
        Group(group, codes.get(group, ""), seated, not group, any(each.entrant.user == user for each in seated))
        for group, seated in by_table.items()
    ]
    return sorted(groups, key=lambda group: (not group.is_mine, group.is_bye))


def as_csv(season: Season) -> bytes:
    """The standings in UTF-8, with the byte order mark from which Excel knows that."""
    numbers = list(season.rounds.filter(is_final=False).order_by("number").values_list("number", flat=True))
    written = io.StringIO()
    rows = csv.writer(written, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(
        [
            *(gettext("Place"), gettext("Player"), gettext("Points"), gettext("Played"), gettext("Won")),
            *(gettext("Head to head"), gettext("Opponents’ average"), gettext("Place in the final")),
            gettext("Dropped out"),
            *(pgettext("of a season", "Round %(round)s") % {"round": number(each)} for each in numbers),
        ]
    )
    rows.writerows(_row(line, numbers) for line in standings(season))
    return written.getvalue().encode("utf-8-sig")


def _row(line: Standing, rounds: list[int]) -> list[object]:
    games = [line.games.get(each) for each in rounds]
    return [
        *(line.place, as_text(line.user.name), line.points, line.played, line.wins, line.head_to_head),
        line.opponents_average,
        (line.final and line.final.place) or "",
        gettext("Yes") if line.has_dropped_out else "",
        *(game.points if game and game.outcome not in _UNSETTLED else "" for game in games),
    ]


def as_text(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula, a number or a date: such a one gets an apostrophe before it."""
    return cell if cell[:1].isalpha() and not _READ_AS_A_VALUE.fullmatch(cell) else f"'{cell}"
