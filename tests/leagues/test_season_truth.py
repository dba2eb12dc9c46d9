"""A season waits for nobody who has gone, and tells whoever a change concerns."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.leagues import clubs as club_actions
from games.leagues import organizing, progress, rounds
from games.leagues.standings import standings
from games.models import Control, Pairing, Season, Status
from games.rules.contract import Refusal
from games.tables import admission, endings
from games.tables.locking import lock_table
from games.tables.seats import control, resigning
from tests import clubs, make
from tests.moderators import browser_of, heard, text_of

pytestmark = pytest.mark.django_db


def test_when_all_have_resigned_or_are_away_nobody_is_said_to_have_won():
    season = clubs.started(2, round_count=1, rated=True)
    [table] = clubs.running(season)
    make.play_until(table, lambda table: table.read_state().round == 2)
    first, second = make.users(table)
    resigning.resign(table.pk, first)
    table.seats.filter(user=second).update(control=Control.AWAY)
    rounds.end_game(table.pk)
    clubs.work()
    assert (make.fresh(table).status, [line.points for line in standings(season)]) == (Status.FINISHED, [0, 0])
    for path in (table.get_absolute_url(), season.club.get_absolute_url(), "/"):
        assert "Nobody wins" in text_of(browser_of(second).get(path))
    assert "Nobody wins" in heard(second) and "no champion" in heard(second)
    assert [row["won"] for row in browser_of(second).get(f"/players/{second.pk}/").context["results"]] == [0]


def test_a_round_does_not_wait_for_a_game_between_two_who_have_left_the_club():
    season = clubs.started(4, round_count=2)
    theirs, other = clubs.running(season)
    clubs.finish(other, *make.users(other))
    clubs.work()
    for user in make.users(theirs):
        club_actions.leave(season.club, user)
    clubs.work()
    assert season.rounds.count() == 2 and make.fresh(theirs).status == Status.RUNNING


def test_an_organizer_who_plays_cannot_replace_a_rival_at_another_table():
    users, spare = [make.player() for _ in range(4)], make.player()
    season = clubs.started(users, club=clubs.club_of(users[0], [*users[1:], spare]))
    table = next(table for table in clubs.running(season) if users[0] not in make.users(table))
    table.seats.filter(number=0).update(control=Control.AWAY)
    with pytest.raises(ValidationError, match="You play in this season"):
        organizing.substitute(table.pk, users[0], make.seats(table)[0].pk, spare.pk)


def test_a_replaced_player_is_told_of_their_last_place_and_finds_the_game_on_their_profile():
    users, spare = [make.player(), make.player()], make.player("Nima")
    season = clubs.started(users, club=clubs.club_of(members=[*users, spare]), rated=True)
    [table] = clubs.running(season)
    replaced, stayer = make.users(table)
    table.seats.filter(user=replaced).update(control=Control.AWAY)
    organizing.substitute(table.pk, clubs.organizer_of(season.club), make.seats(table)[0].pk, spare.pk)
    clubs.finish(table, stayer)
    clubs.work()
    assert f"as a substitute for {replaced.name}" in heard(stayer)
    assert "counts as your last place" in heard(replaced) and "your last place" not in heard(spare)
    [game] = browser_of(replaced).get(f"/players/{replaced.pk}/").context["history"]
    assert game["gain"] < 0 and "Replaced" in game["outcome"]


def test_an_organizer_who_does_not_play_hears_of_the_season_and_a_void_that_changes_its_champion_is_told():
    season = clubs.finish_season(clubs.started(2, round_count=1))
    organizer, (winner, loser) = clubs.organizer_of(season.club), clubs.entrants(season)
    assert "has started" in heard(organizer) and f"{winner.name} is the champion" in heard(organizer)
    with lock_table(season.tables.get().pk) as locked:
        endings.void(locked, "Collusion")
    clubs.work()
    for user in (organizer, winner, loser):
        assert "result of a game has changed" in heard(user) and "are the champions" in heard(user)


def test_a_removed_member_is_told():
    club = clubs.club_of(members=[member := make.player()])
    club_actions.remove(club, clubs.organizer_of(club), member.pk)
    assert "removed you from the club Melons" in heard(member)


def test_a_sleeping_table_says_when_its_round_ends_it():
    [table] = clubs.running(clubs.started(2, round_days=7))
    with lock_table(table.pk) as locked:
        for seat in locked.seats:
            control.mark_away(locked, seat)
    assert timedelta(days=7) <= timedelta(seconds=table.moves.get(remark="asleep").details["closes_in"]) < timedelta(8)


def test_a_season_can_be_corrected_until_it_starts():
    season, day = clubs.announced(2), timezone.now().date() + timedelta(days=2)
    browser, address = browser_of(clubs.organizer_of(season.club)), season.get_absolute_url() + "change/"
    changed = {"name": "Spring", "pace_hours": 48, "round_days": 14, "starts_on": day}
    browser.post(address, changed)
    assert (make.fresh(season).name, season.pace_hours, season.due_at.date()) == ("Spring", 48, day)
    assert "has changed" in heard(clubs.entrants(season)[0])
    Season.objects.update(stage=Season.Stage.RUNNING)
    assert "already started" in browser.post(address, changed | {"name": "Summer"}).text


def test_last_day_warnings_go_out_a_few_tables_at_a_time(time_machine, monkeypatch):
    season = clubs.started(6, round_count=1)
    monkeypatch.setattr(progress, "TABLES_A_STEP", 2)
    time_machine.move_to(season.rounds.get().ends_at - timedelta(hours=2))
    warned = season.tables.filter(moves__remark="round_ending")
    progress.advance(season.pk)
    assert warned.count() == 2
    clubs.work()
    assert warned.count() == 3 and not Pairing.objects.filter(is_warned=False).exists()


def test_a_season_s_table_is_for_members_only():
    [table] = clubs.running(clubs.started(2))
    with lock_table(table.pk) as locked, pytest.raises(Refusal, match="members_only"):
        admission.check_may_sit(locked, make.player())


def test_the_roster_is_paged(monkeypatch):
    monkeypatch.setattr("games.leagues.views.clubs.PAGE", 2)
    club = clubs.club_of(members=[make.player(), make.player()])
    browser, address = browser_of(clubs.organizer_of(club)), club.get_absolute_url() + "members/"
    assert [len(browser.get(address, {"page": page}).context["members"]) for page in (1, 2)] == [2, 1]
