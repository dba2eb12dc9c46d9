"""The demo's club: a rated season of Golf in its last round, and a season of Jaliz that takes entries."""

from random import Random

from django.contrib.auth.hashers import make_password

from accounts.models import User
from games.bots.contract import Level
from games.catalog import GAMES
from games.leagues import clubs, entries, progress, seasons
from games.models import Club, Origin, Season, Status, Table
from games.models.rating import GAMES_UNTIL_ESTABLISHED
from games.ratings import updating
from games.rules.contract import TABLE
from games.tables.locking import lock_table

MORE_NAMES = ("Nima", "مریم", "Omar", "Tara", "يوسف")
ROUNDS_PLAYED = GAMES_UNTIL_ESTABLISHED


def fill(players: list[User], password: str) -> None:
    """The first of the players organizes the club, and plays in it."""
    organizer, hashed = players[0], make_password(password)
    entrants = [*players, *(User.objects.create(username=name, password=hashed) for name in MORE_NAMES)]
    club = clubs.found(organizer, "Friday Melons", "A game a week, and a season whenever we like.", listed=True)
    for user in entrants[1:]:
        clubs.join(club, user, may_be_seated=True)
    _announce(club, entrants[1:4], "jaliz", name="Spring harvest", table_size=4, round_count=3)
    season = _announce(club, entrants, "golf", name="Winter league", table_size=3, round_count=ROUNDS_PLAYED + 1)
    seasons.start(season)
    for _round in range(ROUNDS_PLAYED):
        progress.advance(season.pk)
        for table in season.tables.filter(status=Status.RUNNING).order_by("pk"):
            _play_out(table)
        for result in progress.due_results(100):
            progress.apply_result(result)
        for result in updating.due_results(100):
            updating.apply_result(result)
    progress.advance(season.pk)


def _announce(club: Club, entrants: list[User], game: str, **terms: object) -> Season:
    organizer, options = club.members.get(is_organizer=True).user, GAMES[game].rules.options_type()
    season = seasons.announce(
        club, organizer, game, options, rated=True, has_final=True, pace_hours=168, round_days=60, **terms
    )
    for user in entrants:
        entries.enter(season, user)
    return season


def _play_out(table: Table) -> None:
    """Play every seat as the normal bot would."""
    with lock_table(table.pk) as locked:
        while prompt := next(iter(locked.prompts().values()), None):
            if prompt.actor == TABLE:
                locked.act(TABLE, locked.rules.table_action(locked.state, prompt), Origin.TABLE)
            else:
                view, rng = locked.view(locked.seat(prompt.actor)), Random(locked.table.last_move)
                locked.act(prompt.actor, locked.game.policies.decide(Level.NORMAL, view, prompt, rng), Origin.PERSON)
        for seat in locked.seats:
            seat.seen_move = locked.table.last_move
