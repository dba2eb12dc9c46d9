from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from games.boards.codes import RefusalCode
from games.bots.jaliz.orders import Orders, Want
from games.models import Notice, Origin
from games.rules.codec import codec, to_json
from games.rules.contract import Refusal
from games.rules.golf.actions import Discard, Draw, Place, Take
from games.rules.jaliz import happenings as happened
from games.rules.jaliz.actions import Harvest
from games.tables import moves
from games.tables.history import checkpoints, replay
from games.tables.history.take_back import take_back
from tests import make
from tests.moderators import heard
from tests.tables.test_table import known, post, signed_in

pytestmark = pytest.mark.django_db


def undoable(table, number):
    checkpoint = checkpoints.undoable(make.fresh(table), make.seats(table)[number], timezone.now())
    return checkpoint and checkpoint.move


def undo(table, seat, move=None):
    take_back(table.pk, seat.user, move or undoable(table, seat.number), epoch=make.fresh(table).epoch)
    return make.fresh(table)


def assert_stands(table, seat):
    assert not undoable(table, seat.number)
    with pytest.raises(Refusal, match=RefusalCode.CANNOT_TAKE_BACK):
        undo(table, seat, move=table.last_move)


def clocks(table):
    return [(seat.prompt, seat.deadline, seat.waiting_since, seat.on_time) for seat in make.seats(table)]


def second_turn(**terms):
    """A table of Golf, the seat that is to play, and a cell of theirs that is face up."""
    table = make.play_until(make.running(**terms), lambda table: table.read_state().turn == 3)
    seat = make.waiting(table)[0]
    return table, seat, next(cell for cell, face in enumerate(table.read_state().faces[seat.number]) if face)


def test_a_turn_that_shows_no_card_is_taken_back_step_by_step_and_the_log_keeps_it():
    table, seat, cell = second_turn()
    before, first = table.state, table.last_move + 1
    make.act(table, seat.user, Take(seat.prompt))
    make.act(table, seat.user, Place(seat.prompt, cell))
    assert undo(table, seat).read_state().phase == "taken"
    assert undo(table, seat).state == before
    assert_stands(table, seat)
    assert list(table.moves.filter(undone=True).order_by("number").values_list("number", flat=True)) == [
        first,
        first + 1,
    ]
    assert replay.matches_snapshot(make.play_out(table))


def test_a_draw_stands_but_the_discard_after_it_does_not():
    table, seat, _cell = second_turn()
    assert_stands(make.act(table, seat.user, Draw(seat.prompt)), seat)
    make.act(table, seat.user, Discard(seat.prompt))
    assert undo(table, seat).read_state().phase == "drawn"
    assert_stands(table, seat)


def test_a_move_stands_once_it_has_turned_a_card_up():
    table = make.running()
    seat = make.waiting(table)[0]
    assert_stands(make.act(table, seat.user, Take(seat.prompt, cell=0)), seat)


def test_a_move_stands_once_another_seat_has_answered_even_if_they_take_that_back():
    table, seat, cell = second_turn()
    move = make.act(table, seat.user, Take(seat.prompt, cell)).last_move
    other = make.waiting(table)[0]
    with pytest.raises(Refusal, match=RefusalCode.CANNOT_TAKE_BACK):
        undo(table, other, move)
    undo(make.act(table, other.user, Take(other.prompt)), other)
    with pytest.raises(Refusal, match=RefusalCode.CANNOT_TAKE_BACK):
        undo(table, seat, move)


def test_taking_back_restores_the_deadline_and_the_punctual_moves_and_so_gains_no_time(time_machine):
    table, seat, cell = second_turn(pace_hours=24)
    before = clocks(table)
    make.act(table, seat.user, Take(seat.prompt, cell))
    assert make.seats(table)[seat.number].on_time == seat.on_time + 1
    time_machine.move_to(timezone.now() + timedelta(hours=5))
    assert clocks(undo(table, seat)) == before
    assert table.due_at <= seat.deadline

    make.act(table, seat.user, Take(seat.prompt, cell))
    time_machine.move_to(seat.deadline)
    assert_stands(table, seat)


def test_only_the_call_that_the_move_caused_is_void():
    table, seat, cell = second_turn()
    earlier = set(Notice.objects.values_list("pk", flat=True))
    make.act(table, seat.user, Take(seat.prompt, cell))
    assert Notice.objects.count() == len(earlier) + 1
    undo(table, seat)
    assert set(Notice.objects.filter(epoch=table.epoch).values_list("pk", flat=True)) == earlier


def test_the_button_takes_one_move_back_however_often_it_is_sent_and_voids_older_forms():
    table, seat, cell = second_turn()
    assert 'id="undo"' not in signed_in(seat.user).get(table.get_absolute_url()).text
    make.act(table, seat.user, Take(seat.prompt))
    make.act(table, seat.user, Place(seat.prompt, cell))
    other = make.waiting(table)[0]
    assert 'id="undo"' not in signed_in(other.user).get(table.get_absolute_url()).text
    form, headers = {"stamp": "0.a", "move": table.last_move}, known(table)
    for _ in range(2):
        assert "You take your move back." in post(table, seat.user, "undo", form, **headers).text
    assert make.fresh(table).read_state().phase == "taken"

    make.act(table, seat.user, Place(seat.prompt, cell))
    assert post(table, other.user, "move", {"stamp": "0.a", "prompt": other.prompt, "draw": ""}).status_code == 409


@pytest.mark.slow
def test_through_a_game_of_jaliz_a_move_is_undone_whole_and_only_if_it_told_its_player_nothing():
    table = make.running("jaliz", 3, options={"advanced": True}, pace_hours=24)
    rules, undone, stood = table.played.rules, set(), set()
    while not table.is_over:
        if not (people := make.waiting(table)):
            make.step(table)
            continue
        seat, state = people[0], table.read_state()
        action, number = make.sensible_action(table, seat), table.last_move + 1
        before = (to_json(state), clocks(table), [each.orders for each in make.seats(table)])
        entries = make.act(table, seat.user, action).moves.filter(number__gte=number)
        kinds = {type(each) for entry in entries for each in codec(rules).happenings(entry.happenings or "[]")}
        if not undoable(table, seat.number):
            stood |= kinds
            continue
        undone |= kinds
        assert [entry.origin for entry in entries] == [Origin.PERSON]
        # With the hidden cards dealt otherwise, the player would have seen just the same.
        redealt = rules.sample(rules.view(state, seat.number), Random(number))
        seen = rules.view(rules.apply(redealt, seat.number, action).state, seat.number)
        assert seen == rules.view(table.read_state(), seat.number)
        undo(table, seat)
        assert (to_json(table.read_state()), clocks(table), [each.orders for each in make.seats(table)]) == before
        make.act(table, seat.user, action)
    assert {happened.OfferMade, happened.Passed, happened.Bought, happened.EventAnswered} <= undone
    assert {happened.Drew, happened.MarketOpened, happened.OffersCalled, happened.EventEnded} <= stood - undone
    assert replay.matches_snapshot(table)


@pytest.mark.parametrize("was_mailed", [False, True])
def test_taking_back_a_harvest_withdraws_the_news_that_it_stopped_an_order(was_mailed):
    table = make.play_until(make.running("jaliz", 3), lambda table: table.read_state().turn > 1)
    number, farm = next(pair for pair in enumerate(table.read_state().farms) if pair[1].fields[0].crop)
    seat, field = make.seats(table)[number], farm.fields[0]
    moves.set_orders(table.pk, seat.user, lambda *_: Orders(wants=(Want(field.crop),)))
    Notice.objects.all().delete()
    make.act(table, seat.user, Harvest(0, field.contents))
    assert "order" in heard(seat.user)
    Notice.objects.update(sent_at=timezone.now() if was_mailed else None)
    undo(table, seat)
    assert heard(seat.user) == "You took that move back, so your standing orders run as they did before." * was_mailed


def test_the_game_is_replayed_before_the_table_is_locked(monkeypatch):
    table, seat, _cell = second_turn()
    make.act(table, seat.user, Take(seat.prompt))
    depths, state_at = [], replay.state_at
    monkeypatch.setattr(
        replay, "state_at", lambda *args: depths.append(len(connection.atomic_blocks)) or state_at(*args)
    )
    undo(table, seat)
    assert depths == [len(connection.atomic_blocks)]
