from datetime import timedelta

import pytest

from games.boards.codes import RefusalCode, Remark
from games.bots.contract import Level
from games.lobby import invitations, leaving, waiting_room
from games.models import Block, CardViewer, Ending, Notice, Seat, Status
from games.rules.contract import Refusal
from games.tables import admission, starting
from tests import make

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


def test_bots_that_fill_a_table_start_it():
    assert make.open_table(bots=[Level.EASY, Level.STRONG]).status == Status.RUNNING


def test_a_private_table_takes_only_its_link_or_an_invitation():
    table, stranger, friend = make.open_table(size=4), make.player(), make.player()
    old_link = table.link
    invitations.replace_link(table.pk, table.host)
    for link in ("", old_link):
        with pytest.raises(Refusal, match=RefusalCode.CANNOT_JOIN):
            waiting_room.join(table.pk, stranger, link=link)
    waiting_room.join(table.pk, stranger, link=make.fresh(table).link)
    invitations.invite(table.pk, table.host, friend)
    waiting_room.join(table.pk, friend)
    assert make.users(table) == [table.host, stranger, friend]


def test_the_host_s_role_passes_on_and_an_empty_table_closes():
    table, guest = make.open_table(public=True, size=4, bots=[Level.NORMAL]), make.player()
    waiting_room.join(table.pk, guest)
    waiting_room.leave(table.pk, table.host)
    assert make.fresh(table).host == guest
    waiting_room.leave(table.pk, guest)
    assert make.fresh(table).status == Status.CLOSED


def test_only_the_host_runs_the_table():
    table, guest = make.open_table(public=True), make.player()
    waiting_room.join(table.pk, guest)
    for deed in (starting.start, waiting_room.cancel, invitations.replace_link):
        with pytest.raises(Refusal, match=RefusalCode.NOT_HOST):
            deed(table.pk, guest)


def test_a_game_starts_only_with_enough_players():
    table = make.open_table("jaliz", size=5, bots=[Level.NORMAL])
    with pytest.raises(Refusal, match=RefusalCode.TOO_FEW):
        starting.start(table.pk, table.host)
    waiting_room.seat_bot(table.pk, table.host, Level.EASY)
    starting.start(table.pk, table.host)
    assert (make.fresh(table).status, table.size) == (Status.RUNNING, 3)


def test_the_seats_are_drawn_by_lot():
    host = make.player()
    assert {make.running(people=[host], bots=2, seed=n).seats.get(user=host).number for n in range(12)} == {0, 1, 2}


def test_a_public_table_that_fills_quickly_starts_at_once(wait):
    table = make.open_table(public=True, size=2)
    wait(DAY)
    waiting_room.join(table.pk, make.player())
    assert make.fresh(table).status == Status.RUNNING


def test_a_public_table_that_was_slow_to_fill_asks_who_is_still_there(wait):
    table = make.open_table(public=True, size=2)
    wait(3 * DAY)
    waiting_room.join(table.pk, make.player())
    assert make.fresh(table).status == Status.OPEN
    assert Notice.objects.get(details__remark=Remark.ROLL_CALL).user == table.host
    starting.confirm(table.pk, table.host)
    assert make.fresh(table).status == Status.RUNNING


def test_whoever_does_not_answer_the_roll_call_loses_their_seat(wait):
    table, newcomer = make.open_table(public=True, size=2), make.player()
    wait(3 * DAY)
    waiting_room.join(table.pk, newcomer)
    wait(DAY)
    assert (make.users(table), make.fresh(table).host, table.status) == ([newcomer], newcomer, Status.OPEN)


def test_a_full_table_does_not_wait_for_an_absent_host_for_more_than_a_day(wait):
    table = make.open_table(size=2)
    waiting_room.join(table.pk, make.player(), link=table.link)
    assert make.fresh(table).status == Status.OPEN
    wait(DAY)
    assert make.fresh(table).status == Status.RUNNING


def test_a_table_that_never_fills_is_closed(wait):
    table = make.open_table()
    wait(14 * DAY)
    assert make.fresh(table).ending == Ending.UNFILLED


@pytest.mark.parametrize("host_blocks", [True, False])
def test_a_block_either_way_keeps_two_players_apart(host_blocks):
    table, user = make.open_table(public=True), make.player()
    Block.objects.create(**dict(zip(("by", "user"), (table.host, user)[:: 1 if host_blocks else -1], strict=True)))
    with pytest.raises(Refusal, match=RefusalCode.CANNOT_JOIN):
        waiting_room.join(table.pk, user)
    with pytest.raises(Refusal, match=RefusalCode.CANNOT_INVITE):
        invitations.invite(table.pk, table.host, user)


def test_a_table_can_ask_for_reliable_players_and_still_takes_newcomers():
    table, flaky = make.open_table(public=True, min_reliability=80), make.player()
    CardViewer.objects.create(table=make.open_table(), user=flaky, on_time=7, late=3)
    with pytest.raises(Refusal, match=RefusalCode.UNRELIABLE):
        waiting_room.join(table.pk, flaky)
    waiting_room.join(table.pk, make.player())
    assert table.seats.count() == 2


def test_a_player_can_host_only_so_many_open_tables():
    host = make.player()
    for _ in range(admission.MOST_OPEN_TABLES):
        make.open_table(host=host)
    with pytest.raises(Refusal, match=RefusalCode.TOO_MANY_OPEN):
        make.open_table(host=host)


def test_leaving_every_table_frees_open_seats_and_hands_running_ones_to_bots():
    user = make.player()
    running, waiting = make.running(people=[user, make.player()]), make.open_table(public=True)
    waiting_room.join(waiting.pk, user)
    leaving.leave_all_tables(user)
    assert [(seat.table, seat.bot_plays) for seat in Seat.objects.filter(user=user)] == [(running, True)]
