"""The phases that a stored game can be stopped in, and tables that are stopped in them."""

from datetime import UTC, datetime

import time_machine

from accounts.models import User
from games.rules.golf.actions import Discard, Draw, Take
from games.rules.golf.state import Phase
from games.rules.jaliz.public import Question
from games.tables import chat
from tests import make

PHASES = {("golf", phase.value) for phase in Phase if phase is not Phase.OVER} | {
    ("jaliz", question.value) for question in Question
}


def phase_of(table):
    if table.game == "golf":
        return "golf", table.read_state().phase.value
    return "jaliz", next(iter(make.prompts(table).values())).kind


def stop_games():
    # In the past, so that whatever is owed is due whenever the tests run.
    with time_machine.travel(datetime(2025, 1, 1, tzinfo=UTC)):
        for actions in ([], [Draw], [Take], [Draw, Discard]):
            _stop_golf_after(actions)
        _stop_jaliz_at({"plant", "market", "offers", "final"}, pace_hours=24)
        _stop_jaliz_at({"turn_event", "event", "recycling", "shopping"}, options={"advanced": True})
        for game in ("jaliz", "golf"):
            make.play_out(make.running(game, 1, bots=2))
            make.open_table(game, public=True)
        User.objects.update(password="!")


def _stop_golf_after(actions):
    table = make.running("golf", 2, bots=1)
    make.play_until(table, lambda table: table.last_move > 9 and make.waiting(table) and _is_choosing(table))
    (seat,) = make.waiting(table)
    for action in actions:
        make.act(table, seat.user, action(prompt=seat.prompt))


def _is_choosing(table):
    return table.read_state().phase is Phase.CHOOSING


def _stop_jaliz_at(questions, **terms):
    def is_there(table):
        return table.is_over or (table.last_move > 20 and phase_of(table)[1] in questions)

    for seed in range(16):
        table = make.running("jaliz", 3, bots=1, seed=seed, **terms)
        chat.say(table.code, table.host, "نوبت کیه؟")
        if not make.play_until(table, is_there).is_over:
            questions = questions - {phase_of(table)[1]}
        if not questions:
            return
    raise AssertionError(f"No game came to {questions}")
