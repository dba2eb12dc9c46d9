import re
from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from accounts import limits
from games.boards import boards
from games.bots.contract import Hint
from games.bots.golf.hints import Reason
from games.learning import hints, tasks
from games.management import due_work
from games.models import HintRequest
from games.rules.codec import to_json
from games.rules.golf.actions import Draw, Place, Take
from games.tables.history import log
from jaliz_site import scheduling
from tests import make
from tests.tables.test_table import known, post, signed_in

pytestmark = pytest.mark.django_db


def solo(game="golf", **terms):
    user = make.player()
    return make.play_until(make.running(game, [user], bots=2, **terms), make.waiting), user


def shown(table, user):
    return signed_in(user).get(table.get_absolute_url(), headers=known(table)).text


def draw(table, user):
    return make.act(table, user, Draw(make.waiting(table)[0].prompt))


@pytest.mark.parametrize("game", ["golf", "jaliz"])
def test_the_worker_answers_with_the_strong_bot_s_move_for_the_player_alone(game, monkeypatch):
    table, user = solo(game, public=True)
    _key, rules, policies = table.played
    with monkeypatch.context() as patch:
        patch.setattr(policies, "hint", lambda *args: pytest.fail("the web process thought"))
        assert post(table, user, "hint", {}).status_code == 303
        assert "is thinking" in shown(table, user)
    version = make.fresh(table).version
    tasks.find_hint(table.pk)
    assert make.fresh(table).version > version
    seat = make.waiting(table)[0].number
    view = rules.view(table.read_state(), seat)
    best = policies.hint(view, make.prompts(table)[seat], Random(f"{table.code}:{table.last_move}"))
    *move, reason = boards()[game].hint(best, view, log.reader_at(make.seats(table), seat))
    assert move
    assert escape(" ".join([*move, reason])) in shown(table, user)
    assert 'id="hint"' not in Client().get(table.get_absolute_url()).text


def hinted(table, user, action):
    """Have the hint suggest that action."""
    hints.ask(table.pk, user)
    HintRequest.objects.update(due_at=None, answer=to_json(Hint(action, Reason.BEATS_FACE_DOWN, {})))


def test_a_hint_is_gone_once_the_player_does_something_else():
    table, user = solo()
    hinted(table, user, Take(make.waiting(table)[0].prompt, cell=4))
    assert 'id="hint"' in shown(table, user)
    draw(table, user)
    assert 'id="hint"' not in shown(table, user)


def test_a_golf_hint_is_kept_through_its_turn_and_marks_the_card():
    table, user = solo()
    seat = make.waiting(table)[0]
    hinted(table, user, Take(seat.prompt, cell=4))
    assert re.search('<button id="take"[^>]*hinted', shown(table, user))
    answer = post(table, user, "move", {"stamp": "0.a", "prompt": seat.prompt, "take": ""}, **known(table)).text
    assert "and put it in row 2, column 2." in answer
    assert re.findall(r'id="([\w-]+)"[^>]*hinted', answer) == [f"cards-{seat.number}-4"]
    make.act(table, user, Place(seat.prompt, 4))
    assert 'id="hint"' not in shown(table, user)


def test_a_move_made_during_the_thinking_has_the_hint_found_afresh(monkeypatch):
    table, user = solo()
    policies, think = table.played.policies, table.played.policies.hint
    hints.ask(table.pk, user)
    with monkeypatch.context() as patch:
        patch.setattr(policies, "hint", lambda *args: draw(table, user) and think(*args))
        hints.find(table.pk)
    assert "is thinking" in shown(table, user)
    due_work.process_all_due()
    assert hints.read(table, HintRequest.objects.get()).action.kind in ("place", "discard")


def test_the_sweep_finds_a_lost_request_and_a_killed_worker_is_tried_only_so_often(monkeypatch, time_machine):
    table, user = solo()
    hints.ask(table.pk, user)
    assert (tasks.find_hint, [table.pk]) in [(task, find(9)) for task, find in scheduling.due_tasks("bots")]

    def die(*args):
        raise SystemExit

    monkeypatch.setattr(table.played.policies, "hint", die)
    for _ in range(hints.MOST_ATTEMPTS):
        with pytest.raises(SystemExit):
            hints.find(table.pk)
        assert hints.WORK.due_ids(10) == []
        time_machine.move_to(timezone.now() + hints.LEASE)
    hints.find(table.pk)
    assert "No hint could be found" in shown(table, user)


def test_there_are_no_hints_against_people():
    table = make.running(people=2, bots=1)
    user = make.waiting(make.play_until(table, make.waiting))[0].user
    assert 'id="ask-hint"' not in signed_in(user).get(table.get_absolute_url()).text
    assert "against bots alone" in post(table, user, "hint", {}).text
    assert not HintRequest.objects.exists()


def test_only_new_hints_count_towards_the_limit(settings, monkeypatch):
    settings.RATE_LIMITS_ON = True
    monkeypatch.setitem(limits.LIMITS, "hint", limits.Limit(1, timedelta(minutes=5)))
    table, user = solo()
    assert [post(table, user, "hint", {}).status_code for _ in range(2)] == [303, 303]
    hints.find(table.pk)
    assert post(draw(table, user), user, "hint", {}).status_code == 429
