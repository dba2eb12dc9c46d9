"""Planting from the hand, in a turn and before the final harvest."""

from django.utils.translation import gettext as _

from games.boards.jaliz.decisions.controls import waiting_for
from games.boards.jaliz.drawers import orders
from games.boards.jaliz.drawing import Decision, Drawing, Picking
from games.boards.jaliz.names import fill, told
from games.boards.jaliz.parts import NOTHING, barred, button, move, note, row
from games.boards.jaliz.plans import plan_for, planner
from games.boards.jaliz.prompts import ask_to_plant
from games.boards.jaliz.refusals import why
from games.rules.jaliz.actions import Plant
from games.rules.jaliz.choices import PlantChoice
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.table import Phase


def decision(at: Drawing, plant: PlantChoice) -> Decision:
    cards = at.draft.cards("sow", at.choices.hand, plant.most)
    plan = plan_for(at, cards)
    press = move(Plant(plant.prompt, plan))
    if cards:
        label = _("Plant and finish") if plant.final else _("Plant and go to market")
    elif plant.least:
        label, press = _("Choose cards to plant"), barred(why(Code.TOO_FEW_CARDS, least=plant.least))
    else:
        label = _("Finish without planting") if plant.final else _("Go to market")
    stay = NOTHING
    if cards and at.draft.word("edit"):
        stay = row(
            button("plant-more", _("Plant, then harvest or buy first"), move(Plant(plant.prompt, plan, more=True)))
        )
    return Decision(
        _("The final planting") if plant.final else _("Your turn to plant"),
        ask_to_plant(plant),
        coaching=_coaching(plant),
        picking=Picking("sow", cards, plant.most, why(Code.TOO_MANY_CARDS, most=plant.most)) if plant.most else None,
        tray=[planner(at, plan, stay), row(button("plant", label, press, "saffron"))],
        plan=plan,
    )


def _coaching(plant: PlantChoice) -> str:
    if plant.final:
        return _("Every field is harvested after this. Plant only what raises a field's pay.")
    return _("A field holds one crop. The numbers on a card say how many of it pay 1, 2, 3 and 4 coins.")


def watched(at: Drawing) -> Decision:
    if at.view.phase is Phase.FINAL:
        return Decision(_("The final planting"), waiting_for(at))
    name, wishes = at.reader.names[at.view.active], at.scene.orders
    return Decision(
        told(at.reader, at.view.active, _("Your turn to plant"), _("%(name)s's turn")),
        "" if at.view.active == at.view.seat else fill(_("%(name)s is planting."), name=name),
        coaching=_("You can harvest and shop in anybody's turn. Standing orders bid for you while you are away."),
        body=[note(orders.reminder(wishes))] if wishes and wishes.wants else [],
    )
