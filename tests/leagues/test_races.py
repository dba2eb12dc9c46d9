"""Several workers at once, on real locks."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections
from django.utils import timezone

from games.leagues import progress, seasons
from games.lobby import finding
from games.models import DueResult, GameSearch, Rating, Season, Seat
from games.ratings import updating
from tests import clubs, make

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def at_once(*jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        step, pk = job
        barrier.wait()
        try:
            step(pk)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(run, jobs))


def test_workers_who_race_seat_nobody_twice_and_count_nothing_twice():
    users = [make.player() for _ in range(4)]
    for user in users:
        finding.ask(user, "golf", 24, 2, rated=True, min_reliability=0, bots_after=None)
    at_once(*((finding.match_players, search.pk) for search in GameSearch.objects.all()))
    assert sorted(Seat.objects.values_list("user", flat=True)) == [user.pk for user in users]

    season = clubs.announced(users, rated=True, all_at_once=True, has_final=True)
    seasons.start(season)

    def attend_whatever_the_lease(pk):
        Season.objects.update(due_at=timezone.now())
        progress.advance(pk)

    at_once(*[(attend_whatever_the_lease, season.pk)] * 3)
    assert season.tables.count() == 6
    for table in clubs.running(season):
        clubs.finish(table, *make.users(table))
    steps = {"ratings": updating.apply_result, "leagues": progress.apply_result}
    at_once(*((steps[result.reader], result.pk) for result in DueResult.objects.all()))
    assert not DueResult.objects.exists()
    clubs.work()
    assert season.tables.count() == 7
    raced = set(Rating.objects.values_list("user", "mu", "games"))
    updating.rebuild("golf")
    assert raced == set(Rating.objects.values_list("user", "mu", "games")) and {row[2] for row in raced} == {3}
