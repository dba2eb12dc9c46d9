"""A table's terms in words: its options, pace and likely length."""

from datetime import timedelta
from typing import Any

from django.utils.translation import gettext, ngettext

from games.boards import boards
from games.catalog import GAMES
from games.models import Table, Watchers
from jaliz_site.wording import number, percent, span

# From the correspondence model (games.bots.simulation), whose people look in about twice a day. Its four-player game
# of Jaliz takes 15 to 19 days. The box gives 45 to 90 minutes for that game; Golf's seconds are assumed.
WAIT_AT_TWO_VISITS_A_DAY = timedelta(hours=8.3)
WAITS_PER_TRADING_TURN = (1.2, 1.5)
SECONDS_PER_TRADING_TURN = (75, 150)
SECONDS_PER_PLAIN_TURN = (10, 20)
BOT_TURN_SHARE = 0.25
"""Bots move at once, but people watch them and answer their markets."""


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
    """About how long a game will take, by correspondence and in one sitting."""
    each, has_trading = boards()[game].usual_turns(options, size) / size, has_standing_orders(game)
    turns_watched = each * (people + (size - people) * BOT_TURN_SHARE)
    seconds = SECONDS_PER_TRADING_TURN if has_trading else SECONDS_PER_PLAIN_TURN
    sitting = _between(*(timedelta(seconds=turns_watched * per_turn) for per_turn in seconds))
    if people == 1:
        return gettext("About %(sitting)s.") % {"sitting": sitting}
    wait = min(WAIT_AT_TWO_VISITS_A_DAY, timedelta(hours=pace_hours) / 2) if pace_hours else WAIT_AT_TWO_VISITS_A_DAY
    apart = _between(*(each * people * wait * waits for waits in (WAITS_PER_TRADING_TURN if has_trading else (1, 1))))
    return gettext("About %(apart)s, or %(sitting)s in one sitting.") % {"apart": apart, "sitting": sitting}


def _between(least: timedelta, most: timedelta) -> str:
    """A range of days, or of minutes in fives. Any other range is given as its middle."""
    if least >= timedelta(days=2):
        low, high = (round(length / timedelta(days=1)) for length in (least, most))
        said = ngettext("%(least)s to %(most)s day", "%(least)s to %(most)s days", high)
    else:
        low, high = (5 * max(1, round(length / timedelta(minutes=5))) for length in (least, most))
        said = ngettext("%(least)s to %(most)s minute", "%(least)s to %(most)s minutes", high)
        if low == high or high > 120:
            return span(timedelta(minutes=(low + high) // 2))
    return span(least) if low == high else said % {"least": number(low), "most": number(high)}


def changed_rules(game: str, options: Any) -> list[str]:
    """The phrases in which these options differ from the game's usual ones."""
    board, rules = boards()[game], GAMES[game].rules
    usual = board.describe_options(rules.newest(rules.options_type()))
    return [phrase for phrase in board.describe_options(options) if phrase not in usual]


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
