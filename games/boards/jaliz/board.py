"""The whole board: gathers what `templates/boards/jaliz/board.html` shows."""

from typing import Final
from urllib.parse import urlencode

from django.utils.safestring import SafeString

from games.boards.contract import Scene
from games.boards.jaliz import decisions, drawers, farms, news, plans, pointing
from games.boards.jaliz.context import BoardContext, Preview, Stage
from games.boards.jaliz.decisions.ahead import reserved_cards
from games.boards.jaliz.draft import Draft
from games.boards.jaliz.drawers import lookups
from games.boards.marks import marked
from games.boards.pieces import render
from games.rules.jaliz.view import View

HAND_SIZES: Final = ((5, "roomy"), (7, "tight"))
"""How many cards or piles fit across a phone in each style. More are "crowded"."""


def draw(scene: Scene[View]) -> SafeString:
    context = BoardContext(scene)
    view, seat = context.view, context.view.seat
    stage = decisions.stage(context)
    stage = drawers.open_drawer(context, stage.preview if stage else Preview()) or stage
    values: dict[str, object] = {}
    if stage:
        values["body"] = render(f"jaliz/{stage.template}", **stage.values)
        values["spoken"] = [stage.spoken, *plans.preview_in_words(view.fields, stage.preview)]
        values["no_space"] = _needs_a_harvest(context, stage)
        if scene.missed and not (stage.drawer or "whole" in stage.style or scene.points_at_orders):
            missed = scene.missed()
            values["news"] = news.while_away(context, missed)
            values["replay_url"] = f"{scene.url}replay/?move={missed.first_move}&play"
    if seat is not None:
        hand = farms.hand(context, stage.picking if stage else None, reserved_cards(context))
        values["own_farm"] = farms.farm(context, seat, stage)
        values["hand"], values["hand_style"] = hand, _hand_style(stage, len(hand))
    after_side_move = Draft(str(context.draft))
    after_side_move.drop("show", "way")
    drawn = render(
        "jaliz/board",
        scene=scene,
        draft=str(context.draft),
        query=_query(context.draft),
        side_query=_query(after_side_move),
        opponents=[farms.farm(context, other) for other in context.others],
        stage=stage,
        is_reader=seat == scene.reader.seat,
        urgent=context.choices.prompt is not None,
        announce=context.tapped,
        progress=lookups.progress(view),
        event=lookups.latest_event(context),
        interactive=bool(scene.url),
        may_shop=bool(context.choices.purchases),
        has_orders=scene.orders is not None,
        **values,
    )
    return marked(drawn, pointing.targets(context))


def _needs_a_harvest(context: BoardContext, stage: Stage) -> bool:
    """Whether one of the stage's buttons plants cards for which a field must make room."""
    return not (stage.drawer or context.view.event) and any(button.chips for button in stage.buttons)


def _query(draft: Draft) -> str:
    return urlencode({"d": str(draft)}, safe=":,")


def _hand_style(stage: Stage | None, cards: int) -> str:
    """A hand from which nothing can be chosen is small, and leaves its room to the stage."""
    if stage and not stage.picking:
        return "small"
    return next((style for most, style in HAND_SIZES if cards <= most), "crowded")
