"""The drawers: what is needed only now and then. One takes the stage's place while the draft's `show` names it."""

from django.utils.translation import gettext as _

from games.boards.jaliz import farms
from games.boards.jaliz.buttons import Button, tap
from games.boards.jaliz.context import BoardContext, Preview, Stage
from games.boards.jaliz.drawers import farming, lookups, orders


def open_drawer(context: BoardContext, beneath: Preview) -> Stage | None:
    """The drawer that the draft names, if it is open to this reader. `beneath` is what the stage was previewing."""
    name = context.draft.word("show")
    if drawer := _named(context, name, beneath) if name else None:
        drawer.drawer = name
        drawer.buttons.insert(0, Button("drawer-close", _("Close"), tap(show=None)))
    return drawer


def _named(context: BoardContext, name: str, beneath: Preview) -> Stage | None:
    choices, view = context.choices, context.view
    if name == "shop" and choices.purchases:
        return farming.shop(context, beneath)
    if name == "orders" and context.scene.orders is not None:
        return orders.editor(context)
    if name == "piles":
        return Stage(_("Piles and scores"), "drawers/piles", lookups.piles_and_scores(context))
    if name == "events" and view.past_events:
        return Stage(_("Past events"), "drawers/events", lookups.past_events(context))
    for choice in choices.harvests:
        if name == f"field{choice.field}":
            return farming.one_field(context, choice, beneath)
    for seat in range(view.seats):
        if name == f"farm{seat}":
            profile = context.scene.profiles[seat] if context.scene.profiles else ""
            plots = [farms.Plot(field, index) for index, field in enumerate(view.farms[seat].fields)]
            values: dict[str, object] = {"farm": farms.farm(context, seat), "plots": plots, "profile": profile}
            return Stage(context.reader.names[seat], "drawers/farm", values)
    return None
