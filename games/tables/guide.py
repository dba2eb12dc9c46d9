"""The guide of a first game, which lets only its own step be taken. A wrong tap so changes nothing."""

from typing import Any

from games.boards.codes import RefusalCode
from games.bots.lessons import LessonStep
from games.models import Table
from games.rules.contract import Action, Refusal


def step_at(table: Table, view: Any) -> LessonStep | None:
    """The step that the player with this view has reached, if the table has a guide."""
    return table.played.policies.lesson.step(view) if table.guided else None


def check_move(table: Table, view: Any, action: Action) -> None:
    step = step_at(table, view)
    if step and not step.is_free and action != step.action:
        raise Refusal(RefusalCode.NOT_THIS_STEP)


def check_orders(table: Table, view: Any) -> None:
    step = step_at(table, view)
    if step and not step.sets_orders:
        raise Refusal(RefusalCode.NOT_THIS_STEP)
