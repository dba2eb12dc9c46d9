"""The whole table, put together."""

from urllib.parse import urlencode

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.jaliz.view import View
from games.ui.contract import Scene
from games.ui.jaliz import drawers, farms
from games.ui.jaliz.decisions import decision
from games.ui.jaliz.drawers import lookups
from games.ui.jaliz.drawing import Decision, Drawing
from games.ui.jaliz.parts import NOTHING, part, render, together


def draw(scene: Scene[View]) -> SafeString:
    context = Drawing(scene)
    seat, seats, shown = context.view.seat, context.view.seats, decision(context)
    # From the next player on, as they sit.
    others = range(seats) if seat is None else [(seat + step) % seats for step in range(1, seats)]
    draft = str(context.draft)
    return render(
        "table",
        scene=scene,
        draft=draft,
        query=urlencode({"d": draft}, safe=":,"),
        ordering=scene.orders is not None and context.draft.word("show") == "orders",
        stage=_stage(context, shown) if shown else NOTHING,
        own=_own_side(context, seat, shown or Decision("")) if seat is not None else NOTHING,
        side=together(
            (
                lookups.progress(context),
                lookups.latest_event(context),
                *(farms.farm(context, other) for other in others),
                drawers.handles(context, "piles", "events"),
                drawers.drawer(context, "piles", "events"),
            )
        ),
    )


def _stage(context: Drawing, shown: Decision) -> SafeString:
    return part(
        "stage",
        title=shown.title,
        words=shown.words,
        art=shown.art,
        coaching=shown.coaching if context.scene.coached else "",
        tip=_("Tip"),
        body=together(shown.body),
        urgent=context.choices.prompt is not None,
    )


def _own_side(context: Drawing, seat: int, shown: Decision) -> SafeString:
    hand, tray = (
        farms.hand(context, shown.picking),
        part("tray", contents=together(shown.tray)) if shown.tray else NOTHING,
    )
    return together(
        (
            farms.farm(context, seat, shown.plan),
            drawers.field_drawer(context),
            # The tray grows with each tap on the hand, and must not push the hand away.
            *((hand, tray) if shown.picking else (tray, hand)),
            drawers.handles(context, "harvest", "shop", "orders"),
            drawers.drawer(context, "harvest", "shop", "orders"),
        )
    )
