"""Tables that the site opens and starts itself, for a season or for players who asked to be found a game."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from accounts.models import User
from games.bots.contract import Level
from games.catalog import GAMES
from games.lobby import new_table
from games.lobby.terms import TableTerms
from games.models import Season, Table
from games.rules.codec import to_json
from games.tables import starting
from games.tables.locking import lock_table
from games.tables.seats import seating


def start_table(
    game: str, options: Any, players: Sequence[User], bots: int, terms: TableTerms, season: Season | None = None
) -> Table:
    """Start a game that has no host, in the caller's transaction. The caller has checked who may sit together.

    At a season's table the order of play is that of `players`; elsewhere it is drawn by lot.
    """
    table = Table.objects.create(
        game=game,
        options=to_json(GAMES[game].rules.newest(options)),
        size=len(players) + bots,
        season=season,
        stop_seen=new_table.last_stop(),
        **asdict(terms),
    )
    with lock_table(table.pk) as locked:
        for user in players:
            seating.add_seat(locked, user=user)
        for _bot in range(bots):
            seating.add_bot(locked, Level.NORMAL)
        starting.deal(locked, by_lot=season is None)
    return locked.table
