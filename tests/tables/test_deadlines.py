import threading
from datetime import timedelta

import pytest
from django.db import connections
from django.utils import timezone

from games.boards.codes import RefusalCode, Remark
from games.management import due_work
from games.models import Control, Ending, Heartbeat, Hold, Notice, Origin, SiteStop, Status, Vote
from games.rules.contract import Refusal
from games.rules.jaliz.actions import CallForOffers
from games.tables import admission, moves, steps, votes
from games.tables.clocks import extra_time, holidays, outages, timeouts
from games.tables.history import replay
from games.tables.seats import resigning
from tests import make

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def awaited(table):
    (seat,) = make.waiting(table)
    return seat


def other(table):
    return make.seats(table)[1 - awaited(table).number]


def remarks(table):
    return [entry.remark for entry in table.moves.order_by("number") if entry.remark]


def timed_out(table):
    return table.moves.filter(origin=Origin.DEADLINE).exists()


def take_turn(table):
    number = awaited(table).number
    make.play_until(table, lambda table: number not in make.prompts(table))


def test_a_reminder_comes_once_with_a_quarter_of_the_time_left(wait):
    table = make.running(pace_hours=24)
    wait(18 * HOUR - timedelta(seconds=1))
    assert not Notice.objects.filter(kind="reminder").exists()
    wait(5 * HOUR)
    assert Notice.objects.get(kind="reminder").user == awaited(table).user


def test_at_the_deadline_the_whole_turn_is_made_and_counts_as_one_miss(wait):
    table = make.running(pace_hours=24)
    late = awaited(table)
    wait(DAY)
    late.refresh_from_db()
    assert awaited(table) != late
    assert (late.misses, late.late, late.control) == (1, 1, Control.PERSON)
    assert Notice.objects.get(kind="moved").user == late.user
    assert timed_out(table)
    assert replay.matches_snapshot(table)


def test_quiet_hours_stop_the_clock(wait):
    table = make.running(people=[make.player(quiet_hours=[13, 14]) for _ in range(2)], pace_hours=2)
    assert awaited(table).deadline == timezone.now() + 4 * HOUR


def test_changing_quiet_hours_or_zone_moves_no_running_deadline_even_through_a_pause(wait):
    table = make.running(pace_hours=24)
    seat = awaited(table)
    seat.user.quiet_hours, seat.user.time_zone = list(range(10)), "Asia/Tehran"
    seat.user.save()
    for user in make.users(table):
        votes.vote(table.pk, user, Vote.PAUSE)
    votes.resume(table.pk, seat.user)
    assert awaited(table).deadline == seat.deadline


def test_pausing_and_resuming_gives_no_time_back(wait):
    table = make.running(pace_hours=24)
    wait(20 * HOUR)
    for user in make.users(table):
        votes.vote(table.pk, user, Vote.PAUSE)
    wait(10 * DAY)
    assert not timed_out(table)
    with pytest.raises(Refusal, match=RefusalCode.PAUSED):
        make.step(table)
    votes.resume(table.pk, other(table).user)
    assert awaited(table).deadline == timezone.now() + 4 * HOUR


def test_one_player_can_neither_pause_nor_cancel_alone(wait):
    table = make.running()
    first, second = make.users(table)
    votes.vote(table.pk, first, Vote.PAUSE)
    votes.vote(table.pk, second, Vote.CANCEL)
    assert (make.fresh(table).hold, table.status) == ("", Status.RUNNING)
    votes.vote(table.pk, first, Vote.CANCEL)
    assert make.fresh(table).ending == Ending.CANCELLED


def test_an_opponent_can_give_time_but_not_without_end(wait):
    table = make.running(pace_hours=168)
    seat = awaited(table)
    with pytest.raises(Refusal, match=RefusalCode.OWN_CLOCK):
        extra_time.give_time(table.pk, seat.user, seat.number, seat.prompt)
    for _ in range(2):
        extra_time.give_time(table.pk, other(table).user, seat.number, seat.prompt)
    assert awaited(table).deadline == seat.deadline + 14 * DAY
    with pytest.raises(Refusal, match=RefusalCode.ENOUGH_TIME):
        extra_time.give_time(table.pk, other(table).user, seat.number, seat.prompt)


def test_a_holiday_stops_the_clock_and_what_is_unused_is_kept(wait):
    table = make.running(pace_hours=24)
    user = awaited(table).user
    wait(20 * HOUR)
    holidays.begin(user, 10)
    assert awaited(table).deadline == timezone.now() + 10 * DAY + 4 * HOUR
    wait(3 * DAY)
    holidays.end(user)
    assert awaited(table).deadline == timezone.now() + 4 * HOUR
    assert holidays.time_left(user) == 27 * DAY
    with pytest.raises(Refusal, match=RefusalCode.HOLIDAY_TOO_LONG):
        holidays.begin(user, 28)
    wait(366 * DAY)
    assert holidays.time_left(user) == 30 * DAY


def test_an_automatic_holiday_stands_in_for_a_miss_once(wait):
    table = make.running(people=[make.player(auto_holiday=True) for _ in range(2)], pace_hours=24)
    seat = awaited(table)
    wait(3 * DAY)
    assert (remarks(table), timed_out(table)) == ([Remark.HOLIDAY], False)
    wait(HOUR)
    assert timed_out(table)
    assert holidays.time_left(seat.user) == 28 * DAY


def test_a_player_on_holiday_passes_a_call_for_offers_at_once(wait):
    table = make.running("jaliz", people=3, pace_hours=24)
    caller, away, home = make.seats(table)
    holidays.begin(away.user, 5)
    call_for_offers(table)
    wait(timedelta())
    assert make.waiting(table) == [home]
    assert not table.moves.filter(origin=Origin.DEADLINE).exists()
    wait(6 * HOUR)
    assert make.waiting(table) == [caller]
    assert [seat.late for seat in make.seats(table)] == [0, 0, 0]


def call_for_offers(table):
    make.play_until(table, lambda table: make.prompts(table)[0].kind == "market")
    make.act(table, make.users(table)[0], CallForOffers(table.read_state().market.id))


def test_time_that_the_site_was_down_is_given_back(wait, time_machine):
    table = make.running(pace_hours=24)
    wait(20 * HOUR)
    outages.site_is_up()
    time_machine.shift(3 * DAY)
    due_work.process_all_due()
    assert awaited(table).deadline == timezone.now() + 4 * HOUR
    assert remarks(table) == [Remark.OUTAGE]


def test_no_deadline_passes_while_only_the_web_server_is_down(wait, time_machine):
    table = make.running(pace_hours=1)
    outages.beat(Heartbeat.WEB)
    outages.site_is_up()
    for _ in range(6):
        time_machine.shift(HOUR / 2)
        due_work.process_all_due()
    assert not timed_out(table)
    outages.beat(Heartbeat.WEB)
    time_machine.shift(steps.LEASE)
    due_work.process_all_due()
    assert awaited(table).deadline == timezone.now() + HOUR


def test_time_granted_to_the_whole_site_reaches_running_clocks_only(wait):
    table = make.running(pace_hours=24)
    before = awaited(table).deadline
    wait(HOUR)
    outages.grant_time(5 * HOUR)
    later = make.running(pace_hours=24)
    wait(timedelta())
    assert awaited(table).deadline == before + 5 * HOUR
    assert awaited(later).deadline == timezone.now() + DAY
    assert SiteStop.objects.count() == 1


@pytest.mark.parametrize(
    ("terms", "allowed"), [({"pace_hours": 24, "moves_on_request": True}, DAY), ({"pace_hours": None}, 7 * DAY)]
)
def test_among_friends_an_overdue_move_waits_until_somebody_asks(wait, terms, allowed):
    table = make.running(**terms)
    seat, asker = awaited(table), other(table).user
    wait(allowed - HOUR)
    with pytest.raises(Refusal, match=RefusalCode.NOT_OVERDUE):
        timeouts.ask_for_move(table.pk, asker, seat.number, seat.prompt)
    wait(10 * DAY)
    assert not timed_out(table)
    timeouts.ask_for_move(table.pk, asker, seat.number, seat.prompt)
    assert timed_out(table)
    with pytest.raises(Refusal, match=RefusalCode.NOT_WAITING):
        timeouts.ask_for_move(table.pk, asker, seat.number, seat.prompt)


def test_after_two_misses_a_bot_keeps_the_seat_until_its_player_returns(wait):
    table = make.running(pace_hours=24, options={"rounds": 9})
    absent, present = make.seats(table)
    for _ in range(2):
        wait(DAY)
        take_turn(table)
    wait(timedelta())
    assert make.seats(table)[0].control == Control.AWAY
    assert awaited(table) == present
    assert admission.reliability(absent.user) == 0
    timeouts.reclaim_seat(table.pk, absent.user)
    take_turn(table)
    wait(HOUR)
    assert awaited(table) == absent


def test_when_everybody_is_away_the_table_sleeps_and_then_closes(wait):
    table = make.running(people=1, bots=2, pace_hours=24)
    wait(2 * DAY)
    assert make.fresh(table).hold == Hold.ASLEEP
    asleep_at = table.last_move
    wait(29 * DAY)
    assert (make.fresh(table).last_move, table.status) == (asleep_at, Status.RUNNING)
    wait(DAY)
    assert (make.fresh(table).status, table.ending) == (Status.CLOSED, Ending.ABANDONED)


def test_a_returning_player_wakes_the_table(wait):
    user = make.player()
    table = make.running(people=[user], bots=2, pace_hours=24)
    wait(20 * DAY)
    votes.resume(table.pk, user)
    wait(timedelta())
    assert awaited(table).user == user
    assert awaited(table).deadline == timezone.now() + DAY


def test_a_forgotten_table_with_no_clock_sleeps_too(wait):
    table = make.running()
    wait(60 * DAY)
    assert make.fresh(table).hold == Hold.ASLEEP
    make.step(table)
    assert table.hold == ""


def test_one_player_resigning_does_not_end_the_game_but_the_last_one_does(wait):
    table = make.running()
    first, second = make.users(table)
    resigning.resign(table.pk, first)
    wait(timedelta())
    assert awaited(table).user == second
    with pytest.raises(Refusal, match=RefusalCode.NOT_SEATED):
        timeouts.reclaim_seat(table.pk, first)
    resigning.resign(table.pk, second)
    assert make.fresh(table).ending == Ending.ABANDONED


@pytest.mark.django_db(transaction=True)
def test_a_move_that_races_its_own_deadline_is_applied_once(time_machine):
    for _ in range(5):
        table = make.running(pace_hours=1)
        seat = awaited(table)
        action, together = make.sensible_action(table, seat), threading.Barrier(2)
        time_machine.move_to(seat.deadline, tick=False)
        Heartbeat.objects.all().delete()

        def race(run, together=together):
            together.wait()
            try:
                run()
            except Refusal:
                pass
            finally:
                connections.close_all()

        runs = [
            lambda table=table: steps.process_due(table.pk),
            lambda t=table, s=seat, a=action: moves.move(t.pk, s.user, lambda game, view: a, epoch=0),
        ]
        threads = [threading.Thread(target=race, args=[run]) for run in runs]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        openings = table.moves.filter(action__regex='"kind":"(draw|take)')
        assert (len(openings), awaited(table).number) == (1, 1)
        assert replay.matches_snapshot(make.fresh(table))
