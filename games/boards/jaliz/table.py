"""The whole table, put together."""

from urllib.parse import urlencode

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.boards.contract import Scene
from games.boards.jaliz import drawers, farms
from games.boards.jaliz.decisions import decision
from games.boards.jaliz.drawers import lookups
from games.boards.jaliz.drawing import Decision, Drawing
from games.boards.jaliz.parts import NOTHING, part, render, together
from games.rules.jaliz.view import View


def draw(scene: Scene[View]) -> SafeString:
    at = Drawing(scene)
    seat, seats, shown = at.view.seat, at.view.seats, decision(at)
    # From the next player on, as they sit.
    others = range(seats) if seat is None else [(seat + step) % seats for step in range(1, seats)]
    draft = str(at.draft)
    return render(
        "table",
        scene=scene,
        draft=draft,
        query=urlencode({"d": draft}, safe=":,"),
        ordering=scene.orders is not None and at.draft.word("show") == "orders",
        stage=_stage(at, shown) if shown else NOTHING,
        own=_own_side(at, seat, shown or Decision("")) if seat is not None else NOTHING,
        side=together(
            (
                lookups.progress(at),
                lookups.latest_event(at),
                *(farms.farm(at, other) for other in others),
                drawers.handles(at, "piles", "events"),
                drawers.drawer(at, "piles", "events"),
            )
        ),
    )


def _stage(at: Drawing, shown: Decision) -> SafeString:
    return part(
        "stage",
        title=shown.title,
        words=shown.words,
        art=shown.art,
        coaching=shown.coaching if at.scene.coached else "",
        tip=_("Tip"),
        body=together(shown.body),
        urgent=at.choices.prompt is not None,
    )


def _own_side(at: Drawing, seat: int, shown: Decision) -> SafeString:
    hand, tray = farms.hand(at, shown.picking), part("tray", contents=together(shown.tray)) if shown.tray else NOTHING
    return together(
        (
            farms.farm(at, seat, shown.plan),
            drawers.field_drawer(at),
            # The tray grows with each tap on the hand, and must not push the hand away.
            *((hand, tray) if shown.picking else (tray, hand)),
            drawers.handles(at, "harvest", "shop", "orders"),
            drawers.drawer(at, "harvest", "shop", "orders"),
        )
    )
