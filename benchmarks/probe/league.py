"""Gives a site one season that has been played, among enough others of its kind to make up a number of rated tables."""

from typing import Any

from django.core.management import call_command
from django.db import transaction
from django.db.models import Model

from accounts.models import User
from benchmarks.probe import crowd
from benchmarks.probe.stage import player
from benchmarks.visitors import sign_in
from games.models import Club, Entrant, Member, Notice, Pairing, Rating, RatingChange, Round, Season, Seat, Table
from tests import clubs

ENTRANTS, SIZE, ROUNDS = 16, 4, 5
TABLES_A_SEASON = ROUNDS * ENTRANTS // SIZE


def for_speed(tables: int) -> dict[str, Any]:
    """Returns an entrant's session, and the addresses to time."""
    call_command("migrate", run_syncdb=True, verbosity=0)
    with transaction.atomic():
        users = [player() for _ in range(ENTRANTS)]
        club = clubs.club_of(users[0], users[1:], listed=True)
        season = clubs.finish_season(clubs.started(users, club=club, rated=True, table_size=SIZE, round_count=ROUNDS))
        Notice.objects.all().delete()
        Table.objects.update(due_at=None)
        _copy_season(tables // TABLES_A_SEASON - 1)
    crowd.settle()
    pages = {
        "standings": season.get_absolute_url(),
        "standings as CSV": season.get_absolute_url() + "standings.csv",
        "site leaderboard": "/leaderboard/golf/",
        "club leaderboard": club.get_absolute_url() + "leaderboard/golf/",
        "club page": club.get_absolute_url(),
        "home page": "/",
        "profile": f"/players/{users[1].pk}/",
    }
    return {"session": sign_in(users[0]), "pages": pages}


def _copy_season(times: int) -> None:
    """Copy the site's only club, with its players, season, tables and ratings. Each copy is a club of its own."""

    def copy(model: type[Model], each: int, **changed: str) -> str:
        """Copy a row `each` times for every club, and give the first copy's id."""
        return str(crowd.copy_row(model, model._default_manager.earliest("pk").pk, each * times, **changed))

    seats = TABLES_A_SEASON * SIZE
    user = copy(User, ENTRANTS, username="'crowd' || n", name_key="'crowd' || n", email="''")
    club = copy(Club, 1, code="'c' || n", link="'l' || n")
    season = copy(Season, 1, code="'s' || n", club_id=f"{club} + n")
    copy(Member, ENTRANTS, club_id=f"{club} + n / {ENTRANTS}", user_id=f"{user} + n")
    entrant = copy(Entrant, ENTRANTS, season_id=f"{season} + n / {ENTRANTS}", user_id=f"{user} + n")
    first_round = copy(Round, ROUNDS, season_id=f"{season} + n / {ROUNDS}", number=f"1 + n % {ROUNDS}")
    owners = {"club_id": f"{club} + n / {TABLES_A_SEASON}", "season_id": f"{season} + n / {TABLES_A_SEASON}"}
    table = copy(Table, TABLES_A_SEASON, code="'c' || n", link="'l' || n", **owners)
    who, where = f"n / {seats} * {ENTRANTS} + n % {ENTRANTS}", f"{table} + n / {SIZE}"
    copy(Seat, seats, table_id=where, number=f"n % {SIZE}", user_id=f"{user} + {who}", place=f"1 + n % {SIZE}")
    copy(Pairing, seats, table_id=where, entrant_id=f"{entrant} + {who}", round_id=f"{first_round} + n / {ENTRANTS}")
    copy(RatingChange, seats, table_id=where, user_id=f"{user} + {who}")
    # One in four is provisional, so that the leaderboard has rows to pass over.
    copy(Rating, ENTRANTS, user_id=f"{user} + n", mu="1000 + n * 7919 % 1009", games_with_people="4 + n % 4")
