"""The stage for planting from the hand, in a turn and before the final harvest."""

from django.utils.translation import gettext as _

from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Button, barred, move
from games.boards.jaliz.context import BoardContext, Picking, Stage
from games.boards.jaliz.decisions.controls import waiting_for
from games.boards.jaliz.names import fill, told
from games.boards.jaliz.prompts import ask_to_plant
from games.boards.jaliz.refusals import why
from games.rules.jaliz.actions import Plant
from games.rules.jaliz.choices import PlantChoice
from games.rules.jaliz.public import Phase
from games.rules.jaliz.refusals import Code


def stage(context: BoardContext, plant: PlantChoice) -> Stage:
    fields, cards = context.view.fields, context.draft.cards("sow", context.view.hand, plant.most)
    plan = plans.plan_for(context, cards)
    press, then = (
        move(Plant(plant.prompt, plan)),
        _("Then you are finished") if plant.final else _("Then the market opens"),
    )
    if cards:
        label = fill(_("Plant %(cards)s"), cards=names.cards(cards))
        button = Button("plant", label, press, "saffron", plans.harvests_in_brief(fields, plan) or then)
    elif plant.least:
        button = Button("plant", _("Choose cards to plant"), barred(why(Code.TOO_FEW_CARDS, least=plant.least)))
    else:
        button = Button("plant", _("Finish without planting") if plant.final else _("Go to market"), press, "saffron")
    button = plans.confirmed(context, button, plan)
    if plans.is_editing(context, plan):
        stay = Button("plant-more", _("Plant, then harvest or buy first"), move(Plant(plant.prompt, plan, more=True)))
        return plans.editor(context, plan, plans.back(), button, extra=plans.confirmed(context, stay, plan))
    return Stage(
        _("The final planting") if plant.final else _("Your turn to plant"),
        ask_to_plant(plant),
        "planting",
        {"notes": plans.steps(fields, plan), "change": plans.change_fields(plan)},
        buttons=[button],
        coaching="" if cards else _coaching(plant),
        picking=Picking("sow", cards, plant.most, why(Code.TOO_MANY_CARDS, most=plant.most)) if plant.most else None,
        plan=plan,
    )


def _coaching(plant: PlantChoice) -> str:
    if plant.final:
        return _("Every field is harvested after this. Plant only what raises a field's pay.")
    return _("A field holds one crop. The numbers on a card say how many of it pay 1, 2, 3 and 4 coins.")


def watched(context: BoardContext) -> Stage:
    """Somebody else's planting, or the reader's own where they cannot act."""
    view = context.view
    if view.phase is Phase.FINAL:
        return Stage(_("The final planting"), waiting_for(context), "planting")
    return Stage(
        told(context.reader, view.active, _("Your turn to plant"), _("%(name)s's turn")),
        ""
        if view.active == context.reader.seat
        else fill(_("%(name)s is planting."), name=context.reader.names[view.active]),
        "planting",
        coaching=_("You can harvest and shop in anybody's turn. Standing orders bid for you while you are away.")
        if view.options.numbers.harvest_out_of_turn and context.choices.harvests
        else "",
    )
