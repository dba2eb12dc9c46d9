"""The options of a player's earlier tables, for a new table to reuse."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from games.boards import boards
from games.bots.contract import Level
from games.catalog import GAMES
from games.models import Table

MOST_SHOWN = 4
LOOKED_THROUGH = 50


class EarlierRules(NamedTuple):
    code: str
    title: str
    phrases: list[str]


def offered_to(user: User, game: str) -> list[EarlierRules]:
    """The latest few different sets of options that the player has sat down to, other than the usual ones."""
    rules, found = GAMES[game].rules, {}
    usual = rules.newest(rules.options_type())
    for table in _tables_of(user, game).order_by("-pk")[:LOOKED_THROUGH]:
        options = rules.newest(table.read_options())
        if options != usual and options not in found:
            found[options] = EarlierRules(table.code, table.title, boards()[game].describe_options(options))
    return list(found.values())[:MOST_SHOWN]


def last_table(user: User, game: str) -> Table | None:
    """The table that the player last set up. A game begun with one tap, or for practice, involved no choices."""
    rules = GAMES[game].rules
    hosted = user.hosted_tables.filter(game=game, season=None, start_state="").listed().prefetch_related("seats")
    for table in hosted.order_by("-pk")[:LOOKED_THROUGH]:
        usual_bots = sum(seat.is_bot and seat.level == Level.NORMAL for seat in table.seats.all())
        is_quick_game = usual_bots + 1 == table.size == boards()[game].usual_seats
        if not is_quick_game or rules.newest(table.read_options()) != rules.newest(rules.options_type()):
            return table
    return None


def options_of(user: User, game: str, code: str) -> Any:
    """The options of one of the player's own tables; None for any other code."""
    table = _tables_of(user, game).filter(code=code).first() if code.isalnum() else None
    return table.read_options() if table else None


def _tables_of(user: User, game: str) -> QuerySet[Table]:
    return Table.objects.filter(game=game, seats__user=user).only("code", "title", "game", "options")
