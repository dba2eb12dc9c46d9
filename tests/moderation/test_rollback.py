from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.catalog import GAMES
from games.models import Ending, Notice, Table
from games.notices import delivery
from games.rules.contract import TABLE, Refusal
from games.tables import chat, moderating, moves, steps
from games.tables.history import replay, rollback
from tests import make
from tests.moderators import address, asked, browser_of, do, roll_back, send, text_of

SHORT = {"golf": {"rounds": 2}}


def played(game="golf", steps=8, **terms):
    table = make.running(game, people=2, bots=1, options=SHORT.get(game), **terms)
    for _ in range(steps):
        make.step(table)
    return make.fresh(table)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_after_a_rollback_to_any_point_the_right_players_are_asked_and_no_older_move_is_taken(mod, game):
    options = SHORT.get(game) or {"advanced": True}
    table, stood = make.running(game, people=2, bots=1, options=options, pace_hours=24), {}
    for _ in range(45):
        stood[rollback.last_move(table)] = (table.state, make.prompts(table))
        make.step(table)
    assert rollback.points(table) == list(stood)
    for point, (state, prompts) in stood.items():
        with transaction.atomic():
            with moderating.lock_as_moderator(table.pk, mod) as locked:
                rollback.roll_back(locked, point, rollback.last_move(table), "Because")
            assert (make.fresh(table).state, make.prompts(table)) == (state, prompts)
            people = make.waiting(table)
            called = Notice.objects.filter(epoch=1).exclude(prompt="").values_list("user_id", "prompt")
            assert set(called) == {(seat.user_id, prompts[seat.number].id) for seat in people}
            assert {seat.pk for seat in make.seats(table) if seat.waiting_since == locked.now} == {s.pk for s in people}
            assert bool(table.bot_due_at) or table.due_at == locked.now or people
            for seat in people:
                action = make.sensible_action(table, seat)
                with pytest.raises(Refusal, match="rolled_back"):
                    moves.move(table.pk, seat.user, lambda game, view, action=action: action, epoch=0)
            if TABLE not in prompts:
                make.step(table)
            assert replay.matches_snapshot(make.fresh(table))
            transaction.set_rollback(True)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_game_rolled_back_twice_keeps_its_undone_moves_and_chat_and_plays_to_its_end(mod, game):
    table = played(game, 12)
    chat.say(table.pk, table.host, "Oops")
    entries, points = table.moves.count(), rollback.points(table)
    roll_back(mod, table, points[6])
    assert "cannot go back" in text_of(send(mod, table, "roll_back", move=points[8], seen=points[6]))
    roll_back(mod, make.step(table), points[2])
    assert table.moves.count() > entries
    assert (rollback.last_move(table), table.messages.count(), table.epoch) == (points[2], 1, 2)
    assert make.play_out(table).ending == Ending.PLAYED
    assert replay.matches_snapshot(table)
    assert "over" in text_of(send(mod, table, "roll_back", move=points[1], seen=rollback.last_move(table)))


def test_mail_from_before_a_rollback_is_dropped_even_for_the_very_same_prompt(mod, smtp):
    table = make.running()
    first = make.waiting(table)[0]
    old = list(Notice.objects.values_list("pk", flat=True))
    roll_back(mod, make.step(table), rollback.points(table)[0])
    assert make.waiting(table)[0].prompt == first.prompt
    Notice.objects.update(due_at=timezone.now(), created_at=timezone.now() - timedelta(hours=1))
    delivery.send_due(first.user_id)
    assert len(smtp.to(first.user.email)) == 1
    assert not Notice.objects.filter(pk__in=old, sent_at__isnull=False).exists()


def test_a_deadline_from_before_a_rollback_makes_no_move(mod, time_machine):
    table = make.step(make.running(pace_hours=24))
    make.pass_time(time_machine, timedelta(hours=23))
    roll_back(mod, table, rollback.points(table)[0])
    make.pass_time(time_machine, timedelta(hours=2))
    steps.process_due(table.pk)
    assert rollback.last_move(table) == 1


def test_a_bot_that_was_thinking_during_a_rollback_makes_no_move(mod, monkeypatch):
    table = make.play_until(played(steps=4), lambda table: not make.waiting(table))
    policies, point = type(table.played.policies), rollback.points(table)[0]
    decide = policies.decide

    def interrupted(*args):
        roll_back(mod, table, point)
        return decide(*args)

    monkeypatch.setattr(policies, "decide", interrupted)
    steps.move_bot(table.pk)
    assert rollback.last_move(table) == point


def test_neither_a_players_nor_a_moderators_form_about_a_clock_outlives_a_rollback(mod):
    table = make.running(pace_hours=24)
    seat = make.waiting(table)[0]
    other = next(user for user in make.users(table) if user != seat.user)
    roll_back(mod, make.step(table), 1)
    deadline = make.waiting(table)[0].deadline
    assert "moved on" in text_of(send(mod, table, "extend", seat=asked(seat), length=6, epoch=0))
    for deed in ("give-time", "ask-for-move", "orders"):
        form = {"seat": seat.number, "prompt": seat.prompt, "stamp": "0.abc"}
        assert "back to an earlier move" in text_of(browser_of(other).post(f"/t/{table.code}/{deed}/", form))
    assert make.waiting(table)[0].deadline == deadline


def test_the_preview_changes_nothing_and_warns_only_where_cards_have_been_seen(mod):
    table = make.running()
    seat, golf = make.waiting(table)[0], {kind.__name__: kind for kind in table.played.rules.action_types}
    make.act(table, seat.user, golf["Take"](seat.prompt))
    preview = f"{address(table, 'roll_back')}?move=1"
    assert "Nobody has seen a hidden card" in text_of(browser_of(mod).get(preview))
    page = text_of(browser_of(mod).get(preview)), text_of(browser_of(mod).get(preview.replace("=1", "=77")))
    assert f"The game will wait for {seat.name}" in page[0]
    assert "cannot go back" in page[1]
    make.step(table)
    assert "Players have seen cards since then, in 1 move" in text_of(browser_of(mod).get(preview))
    assert make.fresh(table).epoch == 0


def test_moves_made_since_the_preview_are_not_undone_unawares(mod):
    table = played(steps=3)
    seen = rollback.last_move(table)
    refused = send(mod, make.step(table), "roll_back", move=1, seen=seen)
    assert "moved on" in text_of(refused)
    assert f'name="seen" value="{rollback.last_move(table)}"' in refused.content.decode()
    assert not table.moves.filter(undone=True).exists()
    assert " disabled" not in refused.content.decode().partition('class="panel">')[2].partition("</form>")[0]


def test_a_broken_state_is_rebuilt_by_rolling_back_to_the_last_move(mod):
    table = played()
    state = table.state
    Table.objects.update(state="{broken")
    do(mod, table, "roll_back", move=table.last_move, seen=table.last_move)
    assert table.state == state


def test_every_point_of_a_long_game_is_listed_once(mod):
    table, listed, query = played(steps=40), [], {}
    while query is not None:
        context = browser_of(mod).get(address(table, "roll_back"), query).context
        listed += [point.move for point in context["points"]]
        query = context["earlier"] and {"before": context["earlier"]}
    assert listed == rollback.points(table)[::-1]
