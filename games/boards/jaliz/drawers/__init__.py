"""The drawers: what is needed only now and then, and so is drawn only when the draft's `show` names it."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.jaliz import farms, names
from games.boards.jaliz.context import BoardContext
from games.boards.jaliz.drawers import farming, lookups, orders


class Drawer(NamedTuple):
    name: str
    title: str
    template: str
    """Its file in `templates/boards/jaliz/drawers/`."""
    values: dict[str, object]


def open_drawer(context: BoardContext) -> Drawer | None:
    """The drawer that the draft names, if it is open to this reader."""
    name, choices, view = context.draft.word("show"), context.choices, context.view
    if not name:
        return None
    whole: dict[str, tuple[object, str, Callable[[BoardContext], dict[str, object]]]] = {
        "harvest": (choices.harvests, _("Harvest"), farming.harvests),
        "shop": (choices.purchases, _("Shop"), farming.shop),
        "orders": (context.scene.orders is not None, _("Standing orders"), orders.editor),
        "piles": (True, _("Piles and scores"), lookups.piles_and_scores),
        "events": (view.past_events, _("Past events"), lookups.past_events),
    }
    if name in whole:
        available, title, values = whole[name]
        return Drawer(name, title, name, values(context)) if available else None
    for choice in choices.harvests:
        if name == f"field{choice.field}":
            return Drawer(name, names.field_name(choice.field), "harvest", farming.one_field(context, choice))
    for seat in range(view.seats):
        if name == f"farm{seat}":
            plots = [farms.Plot(field, index) for index, field in enumerate(view.farms[seat].fields)]
            profile = context.scene.profiles[seat] if context.scene.profiles else ""
            title, farm = context.reader.names[seat], farms.farm(context, seat)
            return Drawer(name, title, "farm", {"farm": farm, "plots": plots, "profile": profile})
    return None
