"""Planting from the hand, in a turn and before the final harvest."""

from django.utils.translation import gettext as _

from games.rules.jaliz.actions import Plant
from games.rules.jaliz.choices import PlantChoice
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.table import Phase
from games.ui.jaliz.decisions.controls import waiting_for
from games.ui.jaliz.drawers import orders
from games.ui.jaliz.drawing import Decision, Drawing, Picking
from games.ui.jaliz.names import fill, told
from games.ui.jaliz.parts import NOTHING, barred, button, move, note, row
from games.ui.jaliz.plans import plan_for, planner
from games.ui.jaliz.prompts import ask_to_plant
from games.ui.jaliz.refusals import why


def decision(context: Drawing, plant: PlantChoice) -> Decision:
    cards = context.draft.cards("sow", context.choices.hand, plant.most)
    plan = plan_for(context, cards)
    press = move(Plant(plant.prompt, plan))
    if cards:
        label = _("Plant and finish") if plant.final else _("Plant and go to market")
    elif plant.least:
        label, press = _("Choose cards to plant"), barred(why(Code.TOO_FEW_CARDS, least=plant.least))
    else:
        label = _("Finish without planting") if plant.final else _("Go to market")
    stay = NOTHING
    if cards and context.draft.word("edit"):
        stay = row(
            button("plant-more", _("Plant, then harvest or buy first"), move(Plant(plant.prompt, plan, more=True)))
        )
    return Decision(
        _("The final planting") if plant.final else _("Your turn to plant"),
        ask_to_plant(plant),
        coaching=_coaching(plant),
        picking=Picking("sow", cards, plant.most, why(Code.TOO_MANY_CARDS, most=plant.most)) if plant.most else None,
        tray=[planner(context, plan, stay), row(button("plant", label, press, "saffron"))],
        plan=plan,
    )


def _coaching(plant: PlantChoice) -> str:
    if plant.final:
        return _("Every field is harvested after this. Plant only what raises a field's pay.")
    return _("A field holds one crop. The numbers on a card say how many of it pay 1, 2, 3 and 4 coins.")


def watched(context: Drawing) -> Decision:
    if context.view.phase is Phase.FINAL:
        return Decision(_("The final planting"), waiting_for(context))
    name, wishes = context.reader.names[context.view.active], context.scene.orders
    return Decision(
        told(context.reader, context.view.active, _("Your turn to plant"), _("%(name)s's turn")),
        "" if context.view.active == context.view.seat else fill(_("%(name)s is planting."), name=name),
        coaching=_("You can harvest and shop in anybody's turn. Standing orders bid for you while you are away."),
        body=[note(orders.reminder(wishes))] if wishes and wishes.wants else [],
    )
