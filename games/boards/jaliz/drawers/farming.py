"""The drawers for one of the reader's fields and for the shop, which are open in anybody's turn."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Button, Chip, barred, move, tap
from games.boards.jaliz.cards import Card
from games.boards.jaliz.context import BoardContext, Preview, Stage
from games.boards.jaliz.names import fill
from games.boards.jaliz.refusals import why
from games.rules.jaliz import options
from games.rules.jaliz.actions import Buy, Harvest, Plant
from games.rules.jaliz.choices import HarvestChoice, PurchaseChoice
from games.rules.jaliz.planner import preview
from games.rules.jaliz.public import Item
from games.rules.jaliz.refusals import Code


class Ware(NamedTuple):
    """Something in the shop. With no button, the reader has bought it."""

    id: str
    picture: str
    name: str
    words: str
    buttons: tuple[Button, ...]


def one_field(context: BoardContext, choice: HarvestChoice, beneath: Preview) -> Stage:
    """Harvest the field that the reader has tapped, or move the previewed cards into it."""
    values: dict[str, object] = {"card": Card(choice.contents.crop) if choice.contents else None}
    shown = Stage(names.field_name(choice.field), "drawers/field", values, preview=beneath)
    if (way := plans.way_into(context, beneath, choice.field)) != plans.way(context, beneath.ways):
        values["here"] = Button("plant-here", _("Plant here"), tap(way=way, show=None), picture="field")
    if choice.why_not or not (choice.contents and choice.reaping):
        values["words"] = why(choice.why_not or Code.FIELD_EMPTY, field=choice.field)
        return shown
    harvest = choice.reaping
    values |= {"words": plans.waste(harvest), "harvest": harvest, "spoken": plans.harvest_in_words(harvest)}
    press = move(Harvest(choice.field, choice.contents), keep_draft=True)
    shown.buttons = [
        plans.harvesting(Button("harvest", _("Harvest"), press, "saffron" if harvest.coins else "danger"), [harvest])
    ]
    shown.preview = Preview(at_stake=(harvest,))
    return shown


def shop(context: BoardContext, beneath: Preview) -> Stage:
    values: dict[str, object] = {"wares": [_ware(context, choice) for choice in context.choices.purchases]}
    shown = Stage(_("Shop"), "drawers/shop", values)
    plant = context.choices.plant
    if plant and beneath.plan and not context.view.me.tractor:
        # The coins of this planting's harvest may pay for the tractor that plants a third card.
        stay = Button("plant-more", _("Plant, then shop"), move(Plant(plant.prompt, beneath.plan, more=True)))
        shown.buttons = [plans.harvesting(stay, preview(context.view.fields, beneath.plan).harvests)]
        shown.preview = beneath
    return shown


def _ware(context: BoardContext, choice: PurchaseChoice) -> Ware:
    item, id, fields = choice.item, f"ware-{choice.item}", context.view.fields
    price, chips = names.coins(choice.price), (Chip(-choice.price, "coin"),)
    buy = Button(f"buy-{item}", _("Buy"), move(Buy(item), keep_draft=True), "primary", chips, price, id)
    buttons: tuple[Button, ...] = (buy,)
    if choice.why_not is Code.ALREADY_BOUGHT:
        buttons = ()
    elif choice.why_not:
        buttons = (buy._replace(press=barred(why(choice.why_not, price=choice.price, coins=context.view.me.coins))),)
    elif item is Item.FERTILIZER:
        buttons = tuple(
            buy._replace(
                id=f"fertilize{index}",
                label="",
                press=move(Buy(item, index), keep_draft=True),
                spoken=fill(_("Fertilize field %(field)s for %(coins)s"), field=index + 1, coins=price),
                picture=fields[index].crop or "field",
            )
            for index in choice.fields
        )
    picture = "field" if item is Item.THIRD_FIELD else item.value
    return Ware(id, picture, str(names.ITEM_NAMES[item]), _what_it_does(context, item), buttons)


def _what_it_does(context: BoardContext, item: Item) -> str:
    match item:
        case Item.THIRD_FIELD:
            points = names.points(context.view.options.numbers.third_field_points)
            return fill(_("One more crop. Scores %(points)s."), points=points)
        case Item.TRACTOR:
            cards, points = names.card_count(options.PLANT_CARDS_WITH_TRACTOR), names.points(options.TRACTOR_POINTS)
            return fill(_("Plant %(cards)s a turn. Scores %(points)s."), cards=cards, points=points)
        case Item.FERTILIZER:
            return _("A field of two or more counts one extra.")
        case Item.SEEDS:
            return fill(_("Draw %(cards)s, once."), cards=names.card_count(options.SEEDS_CARDS))
