import threading

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from games.catalog import GAMES
from games.history import replay
from games.models import Ending, Notice, Origin, Status
from games.play import moves
from games.play.codes import RefusalCode
from games.rules.contract import Refusal
from games.workers import steps
from tests import tables

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_bots_is_played_to_a_result_and_replays_to_its_snapshot(game):
    table = tables.play_out(tables.running(game, people=1, bots=2))
    assert (table.status, table.ending) == (Status.FINISHED, Ending.PLAYED)
    assert [seat.score for seat in tables.seats(table)] == [score.total for score in table.read_result().scores]
    assert replay.matches_snapshot(table)
    steps.process_all_due()
    assert (tables.fresh(table).due_at, table.bot_due_at) == (None, None)
    assert Notice.objects.filter(kind=Notice.Kind.OVER).count() == 1
    assert {Origin.PERSON, Origin.BOT} <= set(table.moves.values_list("origin", flat=True))


def test_the_player_whose_turn_it_is_is_owed_a_notice():
    table = tables.running()
    (seat,) = tables.waiting(table)
    notice = Notice.objects.get(kind=Notice.Kind.TURN)
    assert (notice.user, notice.prompt) == (seat.user, tables.prompts(table)[seat.number].id)


def test_a_form_sent_twice_makes_one_move():
    table = tables.running()
    (seat,) = tables.waiting(table)
    action, before = tables.sensible_action(table, seat), table.last_move
    for _ in range(2):
        moves.move(table.pk, seat.user, lambda game, view: action, epoch=0, once="one")
    assert tables.fresh(table).last_move == before + 1


def test_a_refused_move_changes_nothing():
    table = tables.running()
    first, second = tables.seats(table)
    before = (table.version, table.state, table.last_move)
    with pytest.raises(Refusal):
        tables.act(table, second.user, tables.sensible_action(table, first))
    assert (tables.fresh(table).version, table.state, table.last_move) == before


def test_a_stranger_cannot_move():
    table = tables.running()
    with pytest.raises(Refusal, match=RefusalCode.NOT_SEATED):
        tables.act(table, tables.player(), tables.sensible_action(table, tables.waiting(table)[0]))


def test_a_form_from_another_epoch_is_refused():
    table = tables.running()
    (seat,) = tables.waiting(table)
    with pytest.raises(Refusal, match=RefusalCode.ROLLED_BACK):
        moves.move(table.pk, seat.user, lambda game, view: tables.sensible_action(table, seat), epoch=1)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("same_form", [True, False])
def test_one_move_sent_from_many_places_at_once_is_made_once(same_form):
    table = tables.running()
    (seat,) = tables.waiting(table)
    action, refused, together = tables.sensible_action(table, seat), [], threading.Barrier(4)

    def send(once):
        together.wait()
        try:
            moves.move(table.pk, seat.user, lambda game, view: action, epoch=0, once=once)
        except Refusal as refusal:
            refused.append(refusal)
        finally:
            connections.close_all()

    threads = [threading.Thread(target=send, args=["one" if same_form else f"tab{n}"]) for n in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert table.moves.filter(origin=Origin.PERSON).count() == 1
    assert len(refused) == (0 if same_form else 3)


def test_a_step_that_is_not_due_costs_a_worker_next_to_nothing():
    table = tables.running()
    with CaptureQueriesContext(connection) as queries:
        steps.move_bot(table.pk)
    assert len(queries) == 1
