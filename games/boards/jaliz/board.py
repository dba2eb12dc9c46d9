"""The whole board: gathers what `templates/boards/jaliz/board.html` shows."""

from urllib.parse import urlencode

from django.utils.safestring import SafeString

from games.boards.contract import Scene
from games.boards.jaliz import decisions, drawers, farms, pointing
from games.boards.jaliz.context import BoardContext
from games.boards.jaliz.decisions.ahead import reserved_cards
from games.boards.jaliz.drawers import lookups
from games.boards.jaliz.rendering import render
from games.boards.marks import marked
from games.rules.jaliz.view import View


def draw(scene: Scene[View]) -> SafeString:
    context = BoardContext(scene)
    view, seat, draft = context.view, context.view.seat, str(context.draft)
    stage, drawer = decisions.stage(context), drawers.open_drawer(context)
    progress, event = lookups.progress(view), lookups.latest_event(context)
    # From the next player on, as they sit.
    others = range(view.seats) if seat is None else [(seat + step) % view.seats for step in range(1, view.seats)]
    values: dict[str, object] = {}
    if stage:
        shared = {"progress": progress, "event": event, "announce": context.tapped, "turn": view.turn}
        values["stage_body"] = render(f"stages/{stage.template}", **shared, **stage.values)
    if drawer:
        values["drawer_body"] = render(f"drawers/{drawer.template}", **drawer.values)
    if seat is not None:
        values["own_farm"] = farms.farm(context, seat, stage.plan if stage else ())
        values["is_reader"] = seat == scene.reader.seat
        values["hand"] = farms.hand(context, stage.picking if stage else None, reserved_cards(context))
    drawn = render(
        "board",
        scene=scene,
        draft=draft,
        query=urlencode({"d": draft}, safe=":,"),
        opponents=[farms.farm(context, other) for other in others],
        stage=stage,
        urgent=context.choices.prompt is not None,
        announce=context.tapped,
        progress=progress,
        event=event,
        drawer=drawer,
        shown=drawer.name if drawer else "",
        interactive=bool(scene.url),
        may_farm=bool(context.choices.harvests),
        has_orders=scene.orders is not None,
        **values,
    )
    return marked(drawn, pointing.targets(context))
