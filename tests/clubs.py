"""Clubs, seasons and rated results for tests, and a worker's part in them."""

from random import Random

from django.utils import timezone

from games.bots.contract import Level
from games.catalog import GAMES
from games.leagues import clubs, entries, progress, seasons
from games.lobby import finding
from games.models import Ending, Heartbeat, Origin, Season, Status
from games.ratings import updating
from games.tables.locking import lock_table
from tests import make
from tests.services.visitor import Page

SHORT_GOLF = {"board": 4, "rounds": 1}


def club_of(organizer=None, members=(), *, listed=False, may_be_seated=True):
    club = clubs.found(organizer or make.player(), "Melons", listed=listed)
    for user in members:
        clubs.join(club, user, link=club.link, may_be_seated=may_be_seated)
    return club


def organizer_of(club):
    return club.members.filter(is_organizer=True).earliest("pk").user


def announced(entrants=4, game="golf", club=None, **terms):
    """A season with these entrants, or so many new ones, in a club whose organizer is not among them."""
    users = [make.player() for _ in range(entrants)] if isinstance(entrants, int) else entrants
    club = club or club_of(members=users)
    options = GAMES[game].rules.options_type(**SHORT_GOLF if game == "golf" and not terms.get("rated") else {})
    terms = {"name": "Winter", "pace_hours": 24, "table_size": 2, "round_count": 3, "round_days": 7, **terms}
    season = seasons.announce(club, organizer_of(club), game, options, **terms)
    for user in users:
        entries.enter(season, user)
    return season


def started(*args, **kwargs):
    season = announced(*args, **kwargs)
    seasons.start(season)
    work()
    return make.fresh(season)


def entrants(season):
    return [entrant.user for entrant in season.entrants.order_by("pk")]


def running(season):
    return list(season.tables.filter(status=Status.RUNNING).order_by("pk"))


def work():
    """Do all that is due for ratings, seasons and searches, with the site up."""
    Heartbeat.objects.update(at=timezone.now())
    kinds = [
        (updating.due_results, updating.apply_result),
        (updating.CURSORS.due_ids, updating.advance),
        (progress.due_results, progress.apply_result),
        (progress.SEASONS.due_ids, progress.advance),
        (finding.SEARCHES.due_ids, finding.match_players),
    ]
    while owed := [(step, pk) for due, step in kinds for pk in due(1000)]:
        for step, pk in owed:
            step(pk)
    for model in (updating.RESULTS, updating.CURSORS, progress.SEASONS, finding.SEARCHES):
        assert not model.model.objects.exclude(last_error="").exists(), "a step failed"


def play_quickly(table):
    """Play a game of Golf out in one transaction."""
    with lock_table(table.pk) as locked:
        while prompt := next(iter(locked.prompts().values()), None):
            view, rng = locked.view(locked.seat(prompt.actor)), Random(locked.table.last_move)
            locked.act(prompt.actor, locked.game.policies.decide(Level.NORMAL, view, prompt, rng), Origin.PERSON)
    return make.fresh(table)


def finish(table, *order):
    """End a game with these players placed in this order, and any other seats after them."""
    with lock_table(table.pk) as locked:
        locked.end(Ending.PLAYED)
        for seat in locked.seats:
            seat.place = order.index(seat.user) + 1 if seat.user in order else len(order) + 1
    return make.fresh(table)


def finish_round(season, key=lambda user: user.pk):
    """End every running game of a season, with the lowest `key` first."""
    for table in running(season):
        finish(table, *sorted(filter(None, make.users(table)), key=key))
    work()
    return make.fresh(season)


def finish_season(season):
    while make.fresh(season).stage == Season.Stage.RUNNING:
        assert running(season), "the season has stalled"
        finish_round(season)
    return season


def rated(*order, bots=0):
    """A rated game of Golf that ended with these players in this order, above any bots."""
    return finish(make.running("golf", list(order), bots=bots, rated=True), *order)


def as_drawn(browser, path, field):
    """The values of the form on a page that has this field, as it would be sent untouched."""
    return dict(Page(path, 200, {}, browser.get(path).content).form_with(field).values)
