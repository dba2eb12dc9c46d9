"""The stage for planting from the hand, in a turn and before the final harvest."""

from django.utils.translation import gettext as _

from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Button, barred, move
from games.boards.jaliz.context import BoardContext, Picking, Stage
from games.boards.jaliz.decisions.controls import waiting_for
from games.boards.jaliz.prompts import ask_to_plant
from games.boards.jaliz.refusals import why
from games.rules.jaliz.actions import Buy, Harvest, Plant
from games.rules.jaliz.choices import PlantChoice
from games.rules.jaliz.planner import preview
from games.rules.jaliz.public import Phase
from games.rules.jaliz.refusals import Code


def stage(context: BoardContext, plant: PlantChoice) -> Stage:
    cards = context.chosen("sow", context.view.hand, plant.most)
    planting = plans.choose(context, cards)
    label, press = _("Plant"), move(Plant(plant.prompt, planting.plan))
    if not cards and plant.least:
        press = barred(why(Code.TOO_FEW_CARDS, least=plant.least))
    elif not cards:
        label = _("Finish without planting") if plant.final else _("Go to market")
    harvests = preview(context.view.fields, planting.plan).harvests
    is_led_elsewhere = isinstance(context.hinted, Harvest | Buy)
    return Stage(
        _("The final planting") if plant.final else _("Your turn"),
        "stages/planting",
        {"face": context.reader.face(context.view.me.seat), "asked": "" if is_led_elsewhere else ask_to_plant(plant)},
        buttons=[plans.harvesting(Button("plant", label, press, "saffron"), harvests)],
        picking=Picking("sow", plant.most) if plant.most else None,
        preview=planting,
        plants_by_field=bool(cards),
        coaching=_("Every field is harvested after this. Plant only what raises a field's pay.")
        if plant.final
        else _("Under each card: how many earn 1, 2, 3, 4 coins."),
    )


def watched(context: BoardContext) -> Stage:
    """Somebody else's planting, or the reader's own where they cannot act."""
    view = context.view
    if view.phase is Phase.FINAL:
        return Stage(_("The final planting"), "stages/planting", spoken=waiting_for(context))
    title = names.told(context.reader, view.active, _("Your turn"), _("%(name)s's turn"))
    return Stage(title, "stages/planting", {"face": context.reader.face(view.active)}, is_idle=True)
