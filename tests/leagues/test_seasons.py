from datetime import UTC, datetime, timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts import personal
from games.leagues import entries, progress, scoring, seasons
from games.leagues.standings import standings
from games.models import Block, Control, DueResult, Ending, Notice, Pairing, Season, Table, Vote
from games.tables import admission, endings, votes
from games.tables.clocks import outages
from games.tables.locking import lock_table
from games.tables.seats import resigning
from tests import clubs, make, moderators

pytestmark = pytest.mark.django_db


def points(season):
    return {line.user: line.points for line in standings(season)}


def void(table):
    with lock_table(table.pk) as locked:
        endings.void(locked, "Collusion")


def news(user):
    return [notice.details["news"] for notice in user.notices.filter(kind=Notice.Kind.LEAGUE).order_by("pk")]


@pytest.mark.parametrize("size", range(2, 8))
def test_a_table_of_any_size_gives_the_same_for_first_for_last_and_on_average(size):
    places = list(range(1, size + 1))
    given = [scoring.points(place, places) for place in places]
    assert (given[0], given[-1], sum(given)) == (120, 0, 60 * size)
    tied = [1, 1, *places[2:]]
    assert sum(scoring.points(place, tied) for place in tied) == 60 * size


def test_rounds_open_one_after_another_in_the_schedules_order_of_play():
    season = clubs.started(4)
    assert len(clubs.running(season)) == 2
    for table in clubs.running(season):
        assert make.users(table) == [each.entrant.user for each in table.pairings.order_by("order")]
    clubs.finish_season(season)
    assert season.tables.count() == 6
    assert [line.points for line in standings(season)] == [360, 240, 120, 0]
    assert news(clubs.entrants(season)[0]) == ["announced", "started", "finished"]


def test_all_at_once_opens_every_table_with_a_last_day_for_each_round(time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 9, tzinfo=UTC), tick=False)
    users = [make.player() for _ in range(4)]
    club = clubs.club_of(make.player(time_zone="Asia/Tehran"), users)
    season = clubs.started(users, club=club, all_at_once=True)
    assert len(clubs.running(season)) == 6
    ends = [each.ends_at for each in season.rounds.order_by("number")]
    assert ends == [datetime(2027, 3, day, 20, 29, 59, tzinfo=UTC) for day in (8, 15, 22)]
    with pytest.raises(ValidationError, match="too late"):
        entries.enter(season, clubs.organizer_of(club))


def test_a_seasons_tables_count_against_nobodys_limits(monkeypatch):
    monkeypatch.setattr(admission, "MOST_TABLES", 1)
    season = clubs.started(4, all_at_once=True)
    assert {table.host for table in season.tables.all()} == {None}
    assert make.open_table(host=clubs.entrants(season)[0])


def test_games_end_as_they_stand_on_the_last_day_even_if_paused(time_machine):
    season = clubs.started(2, round_count=2, rated=True)
    [table] = clubs.running(season)
    make.play_until(table, lambda table: table.read_state().round == 2)
    for user in make.users(table):
        votes.vote(table.pk, user, Vote.PAUSE)
    time_machine.move_to(season.rounds.get().ends_at - timedelta(seconds=1), tick=False)
    clubs.work()
    Season.objects.update(due_at=timezone.now())
    clubs.work()
    assert not make.fresh(table).is_over
    assert table.notices.filter(details__remark="round_ending").count() == 2
    time_machine.shift(1)
    clubs.work()
    assert make.fresh(table).ending == Ending.LAST_DAY and table.read_result()
    assert season.rounds.count() == 2


def test_time_that_moderators_give_every_clock_moves_the_last_day(time_machine):
    season = clubs.started(2)
    outages.grant_time(timedelta(days=1))
    ends_at = season.rounds.get().ends_at
    time_machine.move_to(ends_at, tick=False)
    clubs.work()
    assert clubs.running(season) and make.fresh(season).due_at == ends_at + timedelta(days=1)


def test_an_unreadable_game_is_void_on_the_last_day(time_machine):
    season = clubs.started(2, round_count=1)
    season.tables.update(state="{}")
    time_machine.move_to(season.rounds.get().ends_at, tick=False)
    clubs.work()
    assert make.fresh(season).stage == Season.Stage.FINISHED
    assert season.tables.get().ending == Ending.VOID


def test_a_table_of_one_is_a_bye_worth_the_average():
    season = clubs.started(3)
    bye = Pairing.objects.get(outcome="bye").entrant.user
    assert points(season)[bye] == 60 and news(bye)[-1] == "bye"


def test_a_number_that_makes_a_table_too_small_cannot_start():
    season = clubs.announced(5, "jaliz", table_size=4)
    with pytest.raises(ValidationError, match="a table of 2, and this game needs at least 3"):
        seasons.start(season)
    seasons.start(season, table_size=5)
    clubs.work()
    assert [table.size for table in clubs.running(season)] == [5]


@pytest.mark.parametrize(("entrants", "stage"), [(2, "running"), (1, "entering")])
def test_a_season_starts_by_itself_or_tells_its_organizers_why_not(time_machine, entrants, stage):
    season = clubs.announced(entrants, starts_at=timezone.now() + timedelta(days=1))
    time_machine.move_to(season.starts_at)
    clubs.work()
    assert make.fresh(season).stage == stage
    assert news(clubs.organizer_of(season.club)) == ["cannot_start" if stage == "entering" else "started"]


def test_a_drop_out_forfeits_keeps_their_points_and_is_drawn_no_more():
    season = clubs.finish_round(clubs.started(4))
    leaver = clubs.entrants(season)[0]
    entries.drop_out(season, leaver)
    for table in clubs.running(season):
        clubs.play_quickly(table)
    clubs.work()
    clubs.finish_season(season)
    line = next(line for line in standings(season) if line.user == leaver)
    assert line.has_dropped_out and [(game.outcome, game.points) for game in line.games.values()] == [
        ("placed", 120),
        ("forfeit", 0),
    ]


def test_a_bot_makes_up_a_table_that_a_drop_out_leaves_too_small():
    season = clubs.started(3, "jaliz", table_size=3, round_count=2)
    first, second, third = clubs.entrants(season)
    entries.drop_out(season, third, resign=False)
    [table] = clubs.running(clubs.finish_round(season))
    assert sorted(seat.control for seat in make.seats(table)) == ["bot", "person", "person"]
    clubs.finish_round(season)
    assert (points(season)[first], points(season)[second]) == (240, 60)


def test_a_season_that_everybody_but_one_has_left_finishes():
    season = clubs.started(2, has_final=True)
    personal.erase(clubs.entrants(season)[1])
    assert clubs.finish_round(season).stage == Season.Stage.FINISHED


def test_a_late_entrant_plays_from_the_next_round():
    late = make.player()
    season = clubs.started(3)
    season.club.members.create(user=late)
    entries.enter(season, late)
    clubs.finish_season(season)
    assert sorted(next(line for line in standings(season) if line.user == late).games) == [2, 3]


def test_a_blocked_pair_is_kept_apart():
    season = clubs.announced(4)
    first, second, *_ = clubs.entrants(season)
    Block.objects.create(by=first, user=second)
    seasons.start(season)
    clubs.work()
    clubs.finish_season(season)
    assert season.tables.count() == 6
    assert not season.tables.filter(seats__user=first).filter(seats__user=second).exists()


def test_whoever_made_a_block_that_cannot_be_drawn_round_has_the_bye_and_gives_up_the_final():
    season = clubs.started(3, table_size=3, round_count=2, has_final=True)
    first, second, third = clubs.entrants(season)
    Block.objects.create(by=first, user=third)
    for _round in ("second", "final"):
        [table] = clubs.running(clubs.finish_round(season))
        assert set(make.users(table)) == {second, third}
    assert points(season)[first] == 180


def test_a_voided_game_counts_as_a_bye_even_after_the_season():
    season = clubs.finish_season(clubs.started(2, round_count=1))
    assert list(points(season).values()) == [120, 0]
    void(season.tables.get())
    clubs.work()
    assert list(points(season).values()) == [60, 60]


def test_an_abandoned_game_gives_nobody_points_and_a_cancelled_one_the_average():
    season = clubs.started(4, round_count=1)
    abandoned, cancelled = clubs.running(season)
    for user in make.users(abandoned):
        resigning.resign(abandoned.pk, user)
    for user in make.users(cancelled):
        votes.vote(cancelled.pk, user, Vote.CANCEL)
    clubs.work()
    assert [points(season)[user] for table in (abandoned, cancelled) for user in make.users(table)] == [0, 0, 60, 60]
    assert make.fresh(season).stage == Season.Stage.FINISHED


def test_whoever_is_away_at_the_end_is_last_whatever_their_bot_scored():
    season = clubs.started(3, table_size=3, round_count=1)
    [table] = clubs.running(season)
    table.seats.exclude(number=0).update(control=Control.AWAY)
    assert [seat.place for seat in make.seats(clubs.play_quickly(table))] == [1, 2, 2]
    clubs.work()
    assert [points(season)[user] for user in make.users(table)] == [120, 0, 0]


def test_the_final_decides_the_top_and_gives_no_points():
    season = clubs.finish_round(clubs.started(4, round_count=1, has_final=True))
    [final] = clubs.running(season)
    finalists = sorted(make.users(final), key=lambda user: -user.pk)
    clubs.finish_round(season, key=lambda user: -user.pk)
    assert [(line.user, line.place, line.points) for line in standings(season)[:2]] == [
        (finalists[0], 1, 120),
        (finalists[1], 2, 120),
    ]


def test_a_final_that_all_forfeit_decides_nothing_and_a_season_without_points_has_no_winner():
    season = clubs.started(2, round_count=1, has_final=True)
    for _round in range(2):
        [table] = clubs.running(season)
        for user in make.users(table):
            page = moderators.browser_of(user)
            assert page.get(season.get_absolute_url()).context["my_games"]
            resigning.resign(table.pk, user)
            assert not page.get(season.get_absolute_url()).context["my_games"]
        clubs.work()
    assert [(line.final, line.has_won) for line in standings(season)] == [(None, False)] * 2
    said = page.post(f"{season.get_absolute_url()}drop-out/", follow=True).text
    assert "over already" in said and " wins." not in said


def test_ties_go_to_more_wins_then_head_to_head_then_stronger_opponents():
    season = clubs.announced(6)
    a, b, c, d, e, f = entered = list(season.entrants.order_by("pk"))
    for number, games in enumerate([[(a, b), (c, d), (e, f)], [(b, c), (d, a)]], start=1):
        played = season.rounds.create(number=number, ends_at=timezone.now())
        for group, game in enumerate(games):
            table = make.open_table()
            for place, entrant in enumerate(game, start=1):
                fields = {"outcome": "placed", "place": place, "points": 240 - 120 * place}
                played.pairings.create(entrant=entrant, table=table, group=group, order=0, **fields)
    Pairing.objects.filter(entrant=f).update(outcome="bye", points=120)
    lines = standings(season)
    assert {line.points for line in lines} == {120}
    # The first four beat one another in a circle. The fifth won as often, and the sixth not at all.
    assert [(line.user, line.place) for line in lines] == [
        (each.user, place) for each, place in zip(entered, [1, 1, 1, 1, 5, 6], strict=True)
    ]
    Pairing.objects.filter(round__number=2, entrant__in=[a, d]).update(outcome="no_result", place=None)
    assert [line.user for line in standings(season)[:4]] == [a.user, b.user, e.user, c.user]


def test_a_worker_that_dies_half_way_loses_and_repeats_nothing(monkeypatch, time_machine):
    season = clubs.announced(6, round_count=1)
    seasons.start(season)
    real, opened = progress.rounds.open_table, []

    def open_two_then_die(*args):
        real(*args)
        opened.append(args)
        assert len(opened) < 2

    with monkeypatch.context() as patch:
        patch.setattr(progress.rounds, "open_table", open_two_then_die)
        progress.advance(season.pk)
    assert season.tables.count() == 1
    time_machine.move_to(timezone.now() + progress.LEASE)
    clubs.work()
    assert season.tables.count() == 3
    clubs.finish_round(season)
    DueResult.objects.bulk_create(
        DueResult(table=t, reader="leagues", due_at=timezone.now()) for t in Table.objects.all()
    )
    clubs.work()
    assert sum(points(season).values()) == 360
    assert news(clubs.entrants(season)[0]).count("finished") == 1


def test_calling_a_season_off_ends_no_game(time_machine):
    season = clubs.started(2)
    seasons.cancel(season)
    time_machine.move_to(season.rounds.get().ends_at)
    clubs.work()
    assert len(clubs.running(season)) == 1
    assert not clubs.running(clubs.finish_round(season))
