from datetime import timedelta

import pytest

from games.catalog import GAMES
from games.models import Hold, Move, Origin, Seat, Table
from games.rules.contract import TABLE
from games.rules.jaliz.events import EVENTS
from games.tables import steps, tasks
from games.tables.history import replay
from tests import make

HOUR = timedelta(hours=1)


def at_a_bot_s_turn(**terms):
    return make.play_until(make.running(people=1, bots=1, **terms), lambda table: not make.waiting(table))


def test_the_sweep_finds_work_whose_message_was_lost(wait):
    table = at_a_bot_s_turn()
    before = table.last_move
    make.sweep()
    assert make.fresh(table).last_move > before


def test_a_step_whose_worker_died_is_taken_again_after_its_lease(wait):
    table = at_a_bot_s_turn()
    assert steps.BOTS.claim(pk=table.pk)
    wait(steps.LEASE / 2)
    assert not make.waiting(table)
    wait(steps.LEASE)
    assert make.waiting(table)
    assert table.failures == 0


def test_a_bot_that_raises_makes_the_cautious_move(wait, monkeypatch):
    table = at_a_bot_s_turn()
    monkeypatch.setattr(GAMES["golf"].policies, "decide", lambda *args: 1 / 0)
    wait(timedelta())
    assert make.waiting(table)


def test_a_table_whose_step_always_fails_is_set_aside_and_holds_up_no_other(wait):
    broken, sound = at_a_bot_s_turn(), at_a_bot_s_turn()
    Table.objects.filter(pk=broken.pk).update(state="{}")
    for _ in range(steps.FAILURES_UNTIL_SET_ASIDE + 1):
        wait(steps.LEASE)
    assert make.waiting(sound)
    assert (make.fresh(broken).hold, broken.bot_due_at) == (Hold.SET_ASIDE, None)
    assert broken.last_error == "move_bot: ValidationError"


def test_an_event_task_that_runs_twice_turns_up_one_card(wait):
    table = make.running("jaliz", people=3, options={"advanced": True})
    make.play_until(table, lambda table: TABLE in make.prompts(table))
    for _ in range(2):
        tasks.advance_table(table.pk)
    assert table.moves.filter(actor=TABLE).exclude(action="").count() == 1


@pytest.mark.parametrize(
    ("game", "options", "seeds"),
    [
        ("golf", {}, [1]),
        ("jaliz", {}, [1]),
        pytest.param("jaliz", {"advanced": True}, range(6), marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_a_whole_game_can_be_timed_out_in_every_phase(wait, game, options, seeds):
    for seed in seeds:
        table = make.running(game, people=3, options=options, seed=seed, pace_hours=1, window_minutes=30)
        for _ in range(2000):
            if make.fresh(table).is_over:
                break
            Seat.objects.update(misses=0)
            wait(HOUR)
        assert table.read_result()
        assert not table.moves.filter(origin__in=[Origin.PERSON, Origin.BOT]).exists()
        assert replay.matches_snapshot(table)
    if options:
        log = "".join(Move.objects.values_list("happenings", flat=True))
        assert {key for key in EVENTS if f'"event":"{key}"' in log} == set(EVENTS)
