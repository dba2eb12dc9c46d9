"""The hand-written SQL agrees with the ORM."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Move, Origin, Seat, Table
from games.tables import sql
from tests import make

pytestmark = pytest.mark.django_db


def columns(row):
    return row and {field.attname: getattr(row, field.attname) for field in row._meta.fields}


@pytest.fixture
def table():
    make.running()
    people = [make.player(quiet_hours=[1, 2], holiday_until=timezone.now() + timedelta(days=1)), make.player()]
    return make.running("jaliz", people, bots=1, pace_hours=24, title="جمعه")


def test_a_table_its_version_and_its_seats_are_read_as_the_orm_reads_them(table):
    for key in (table.pk, table.code):
        assert columns(sql.select_table_for_update(key)) == columns(table)
    assert columns(sql.select_table(table.code)) == columns(table)
    assert sql.select_versions([table.pk, 0]) == {table.pk: table.version}
    by_hand, by_orm = (
        [(columns(s), columns(s.user)) for s in seats] for seats in (sql.select_seats(table), table.seats_in_order())
    )
    assert by_hand == by_orm and len(by_hand) == 3


def test_the_log_is_read_as_the_orm_reads_it(table):
    make.play_until(table, lambda table: table.last_move > 5)
    by_orm = Move.objects.filter(table=table, number__range=(2, 5)).order_by("number")
    assert list(map(columns, sql.select_entries(table, 2, 5))) == list(map(columns, by_orm)) != []


def test_the_log_since_a_seat_s_own_move_is_read_as_the_orm_reads_it(table):
    make.play_until(table, lambda table: table.last_move > 30)
    table.moves.filter(number=table.last_move - 1).update(undone=True)
    for seat in range(3):
        for after in (0, table.last_move - 3):
            standing = list(table.moves.filter(number__gt=after, undone=False, remark="").order_by("number"))
            own = [move.number for move in standing if (move.actor, move.origin) == (seat, Origin.PERSON)]
            by_orm = [move for move in standing if move.number >= max(own, default=0)]
            assert list(map(columns, sql.select_since_own_move(table, seat, after))) == list(map(columns, by_orm)) != []


def test_the_games_that_wait_for_a_player_are_counted_as_the_orm_counts_them(table):
    make.play_until(table, make.waiting)
    users = [user.pk for user in make.users(table) if user]
    by_orm = [Seat.objects.waiting_for(user).count() for user in users]
    assert list(map(sql.count_waiting, users)) == by_orm and sorted(by_orm) == [0, 1]


def test_a_table_that_does_not_exist_is_not_found():
    assert sql.select_versions([1]) == {}
    with pytest.raises(Table.DoesNotExist):
        sql.select_table_for_update("none")


def test_an_update_writes_each_row_s_own_fields_and_no_others(table):
    first, second, third = table.seats_in_order()
    Seat.objects.filter(pk=second.pk).update(seen_move=7)
    first.seen_move, first.deadline, first.notices_off = 3, timezone.now(), True
    second.deadline, second.user, third.vote = None, None, "pause"
    sql.update_columns(
        [(first, ["seen_move", "deadline", "notices_off"]), (second, ["deadline", "user_id"]), (third, [])]
    )
    second.seen_move, third.vote = 7, ""
    assert list(map(columns, table.seats_in_order())) == list(map(columns, (first, second, third)))
