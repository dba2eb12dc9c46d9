"""A table's terms in words: its options, pace and likely length."""

from datetime import timedelta
from typing import Any

from django.utils.translation import gettext, ngettext

from games.boards import boards
from games.catalog import GAMES
from games.models import Table, Watchers
from jaliz_site.wording import number, percent, span

# The estimate's assumptions, which its sentence states or implies: nothing here is measured.
TURN_AT_THE_SCREEN = timedelta(seconds=25)
WAIT_AT_TWO_VISITS_A_DAY = timedelta(hours=6)


def has_standing_orders(game: str) -> bool:
    return GAMES[game].policies.standing_orders is not None


def pace(hours: int | None) -> str:
    if hours is None:
        return gettext("No clock")
    return gettext("%(time)s for each decision") % {"time": span(timedelta(hours=hours))}


def reliability(least: int) -> str:
    return gettext("For players who are on time at least %(share)s of the time") % {"share": percent(least / 100)}


def free_seats(count: int) -> str:
    if not count:
        return gettext("Every seat is taken.")
    return ngettext("%(count)s seat is free.", "%(count)s seats are free.", count) % {"count": number(count)}


def estimate(game: str, options: Any, size: int, people: int, pace_hours: int | None) -> str:
    """About how long a game will take. Bots move at once, so only people's turns count."""
    each = max(1, round(boards()[game].usual_turns(options, size) / size))
    turns = ngettext("About %(turns)s turn each.", "About %(turns)s turns each.", each) % {"turns": number(each)}
    times = {"sitting": _roughly(each * people * TURN_AT_THE_SCREEN)}
    if people == 1:
        length = gettext("Roughly %(sitting)s in one sitting.")
    elif pace_hours and timedelta(hours=pace_hours) / 2 < WAIT_AT_TWO_VISITS_A_DAY:
        times["apart"] = _roughly(each * people * timedelta(hours=pace_hours) / 2)
        length = gettext("Roughly %(apart)s if everybody uses half their time, or %(sitting)s in one sitting.")
    else:
        times["apart"] = _roughly(each * people * WAIT_AT_TWO_VISITS_A_DAY)
        length = gettext("Roughly %(apart)s if everybody looks in twice a day, or %(sitting)s in one sitting.")
    return f"{turns} {length % times}"


def _roughly(length: timedelta) -> str:
    step = timedelta(minutes=5)
    return span(max(1, round(length / step)) * step)


def describe(table: Table, bots: int) -> list[str]:
    """A table's terms as short phrases: all that somebody should know before they sit down."""
    options = table.read_options()
    said = [*boards()[table.game].describe_options(options), pace(table.pace_hours)]
    if has_standing_orders(table.game):
        said.append(gettext("%(time)s to answer an offer") % {"time": _window(table)})
    if table.pace_hours and table.moves_on_request:
        said.append(gettext("An overdue move is made only when another player asks"))
    elif table.pace_hours:
        said.append(gettext("An overdue move is made by a cautious bot"))
    said += [gettext("Rated game")] if table.rated else []
    said += _who_may_come(table)
    if table.bot_accounts_welcome and not table.rated:
        said.append(gettext("Players’ own bots may sit"))
    if table.min_reliability:
        said.append(reliability(table.min_reliability))
    return [*said, estimate(table.game, options, table.size, table.size - bots, table.pace_hours)]


def _who_may_come(table: Table) -> list[str]:
    if table.public and table.watched_by == Watchers.ANYBODY:
        said = [gettext("Anybody may join and watch")]
    elif table.club_id and not table.public and table.watched_by == Watchers.PLAYERS:
        said = [gettext("For members only") if table.members_only else gettext("For the club, and those invited")]
    else:
        said = [gettext("Anybody may join") if table.public else gettext("Private: by invitation only")]
        unwatched = gettext("Members of its club may watch") if table.club_id else gettext("Nobody else may watch")
        said.append(
            {
                Watchers.PLAYERS: unwatched,
                Watchers.LINK: gettext("Friends may watch, by a link"),
                Watchers.ANYBODY: gettext("Anybody may watch"),
            }[table.watched_by]
        )
    return [*said, gettext("Full accounts only")] if table.full_accounts_only else said


def _window(table: Table) -> str:
    return span(timedelta(minutes=table.window_minutes))
