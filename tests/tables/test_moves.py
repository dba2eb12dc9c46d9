import threading

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from games.boards.codes import RefusalCode
from games.catalog import GAMES
from games.management import due_work
from games.models import Ending, Notice, Origin, Status
from games.rules.contract import Refusal
from games.tables import moves, steps
from games.tables.history import replay
from tests import make

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_game_with_bots_is_played_to_a_result_and_replays_to_its_snapshot(game):
    table = make.play_out(make.running(game, people=1, bots=2))
    assert (table.status, table.ending) == (Status.FINISHED, Ending.PLAYED)
    assert [seat.score for seat in make.seats(table)] == [score.total for score in table.read_result().scores]
    assert replay.matches_snapshot(table)
    due_work.process_all_due()
    assert (make.fresh(table).due_at, table.bot_due_at) == (None, None)
    assert Notice.objects.filter(kind=Notice.Kind.OVER).count() == 1
    assert {Origin.PERSON, Origin.BOT} <= set(table.moves.values_list("origin", flat=True))


def test_the_player_whose_turn_it_is_is_owed_a_notice():
    table = make.running()
    (seat,) = make.waiting(table)
    notice = Notice.objects.get(kind=Notice.Kind.TURN)
    assert (notice.user, notice.prompt) == (seat.user, make.prompts(table)[seat.number].id)


def test_a_form_sent_twice_makes_one_move():
    table = make.running()
    (seat,) = make.waiting(table)
    action, before = make.sensible_action(table, seat), table.last_move
    for _ in range(2):
        moves.move(table.pk, seat.user, lambda game, view: action, epoch=0, once="one")
    assert make.fresh(table).last_move == before + 1


def test_a_refused_move_changes_nothing():
    table = make.running()
    first, second = make.seats(table)
    before = (table.version, table.state, table.last_move)
    with pytest.raises(Refusal):
        make.act(table, second.user, make.sensible_action(table, first))
    assert (make.fresh(table).version, table.state, table.last_move) == before


def test_a_stranger_cannot_move():
    table = make.running()
    with pytest.raises(Refusal, match=RefusalCode.NOT_SEATED):
        make.act(table, make.player(), make.sensible_action(table, make.waiting(table)[0]))


def test_a_form_from_another_epoch_is_refused():
    table = make.running()
    (seat,) = make.waiting(table)
    with pytest.raises(Refusal, match=RefusalCode.ROLLED_BACK):
        moves.move(table.pk, seat.user, lambda game, view: make.sensible_action(table, seat), epoch=1)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("same_form", [True, False])
def test_one_move_sent_from_many_places_at_once_is_made_once(same_form):
    table = make.running()
    (seat,) = make.waiting(table)
    action, refused, together = make.sensible_action(table, seat), [], threading.Barrier(4)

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
    table = make.running()
    with CaptureQueriesContext(connection) as queries:
        steps.move_bot(table.pk)
    assert len(queries) == 1
